package editor

import (
	"fmt"

	"mazewright/level"
	"mazewright/level/play"
	"mazewright/solver/keys"
)

// Playtest starts and steers a [Play], and judges it in the background.
type Playtest struct {
	Par Answer[Par] // the figure that the player is measured against

	e       *Editor
	play    *Play
	starts  Answer[*keys.Starts] // kept, so that each move is judged at once
	outlook Answer[Outlook]
}

// Play returns the playtest in progress, or nil.
func (t *Playtest) Play() *Play { return t.play }

// Start begins a playtest on c.
func (t *Playtest) Start(c level.Cell) { t.ReplayRoute(c, "") }

// ReplayRoute begins a playtest on c, with the moves of a route ahead of the player for [Play.Seek].
// A route is cut short at a move that cannot be made.
func (t *Playtest) ReplayRoute(c level.Cell, route string) {
	l := t.e.committed()
	p := &Play{game: play.New(l), changed: t.e.changed}
	_, fault := p.game.Replay(c, route)
	p.moments = p.game.Watch(c, route)
	if len(p.moments) == 0 || p.Won() {
		t.e.host.Refused(fmt.Errorf("play cannot begin on %s; draw a start, or point at a floor cell", l.TileAt(c)))
		return
	}
	p.route = route[:len(p.moments)-1]
	t.e.settle()
	t.play = p
	t.e.changed()
	if fault != nil {
		t.e.host.Refused(fmt.Errorf("%w, so the replay ends before it; the level may have changed since it was played", fault))
	}
}

// Stop goes back to editing.
func (t *Playtest) Stop() {
	t.play = nil
	t.e.changed()
}

// Walk moves the player, if the way is open. The move replaces any that were still to be replayed.
func (t *Playtest) Walk(d level.Direction) {
	p := t.play
	if p == nil || p.Won() {
		return
	}
	next, obstacle := p.game.Next(p.now(), d)
	if obstacle == play.None {
		p.rewind(p.steps)
		p.moments = append(p.moments, next)
		p.route, p.steps = p.route+string(rune(d)), p.steps+1
	}
	p.blocked = p.game.Hint(p.now().State, d, obstacle)
	t.e.changed()
}

// TakeBack takes back up to a number of the player's moves.
func (t *Playtest) TakeBack(moves int) {
	if p := t.play; p != nil {
		p.rewind(max(0, p.steps-moves))
		p.Seek(p.steps)
	}
}
