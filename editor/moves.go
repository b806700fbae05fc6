package editor

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"mazewright/fileio"
	"mazewright/level"
	"mazewright/solver/keys"
)

var (
	// sharedMoves is what the shared game copies: the name of a level, and the moves made on it.
	sharedMoves = regexp.MustCompile(`^\s*(.+): ([UDLRTudlrt]+)\s*$`)
	// numberedName is how that game tells apart levels of one name.
	numberedName = regexp.MustCompile(`^(.*) \(level (\d+)\)$`)
)

// Replay reports whether text holds moves, and if so replays them from the start. Those of the shared game name their
// level. Bare moves could as well be a row of keys and doors, so they count only in a playtest or among crates.
func (t *Playtest) Replay(text string) bool {
	parts := sharedMoves.FindStringSubmatch(text)
	if parts != nil {
		if i, ok := t.levelNamed(parts[1]); ok {
			t.e.ShowLevel(i)
			t.replayFromStart(strings.ToUpper(parts[2]))
			return true
		}
	}
	takesBare := t.play != nil || len(t.e.Level().Marks(level.Crate)) > 0
	isLabelled := parts != nil && strings.Contains(strings.ToLower(parts[1]), "solution") // as Sokoban's programs copy one
	if parts != nil && !(takesBare && isLabelled) {
		t.e.host.Refused(fmt.Errorf("these moves were played on %q, and this pack has no level with that name and a start", parts[1]))
		return true
	}
	if !takesBare || strings.Contains(text, "#") { // which is a wall of some grid
		return false
	}
	route, err := fileio.ParseMoves(text)
	if err == nil {
		t.replayFromStart(route)
	} else if t.play != nil {
		t.e.host.Refused(err)
	}
	return err == nil
}

func (t *Playtest) replayFromStart(route string) {
	from, ok := t.e.Level().Start()
	if !ok && t.play != nil {
		from = t.play.moments[0].Cell
	} else if !ok {
		t.e.host.Refused(errors.New("the level has no start to replay moves from; draw one"))
		return
	}
	t.ReplayRoute(from, route)
}

// levelNamed finds a level with a start. Of several with the name, it is the one whose number is given, or the next from the one being edited.
func (t *Playtest) levelNamed(name string) (index int, found bool) {
	pack := t.e.Pack()
	find := func(name string, first int) (int, bool) {
		for offset := range pack.Len() {
			i := (first + offset) % pack.Len()
			// The game copies a name's line breaks as spaces.
			if _, ok := pack.At(i).Start(); ok && slices.Equal(strings.Fields(LevelName(pack, i)), strings.Fields(name)) {
				return i, true
			}
		}
		return 0, false
	}
	index, found = find(name, t.e.Index())
	if parts := numberedName.FindStringSubmatch(name); !found && parts != nil {
		number, _ := strconv.Atoi(parts[2])
		return find(parts[1], min(max(number, 1), pack.Len())-1)
	}
	return index, found
}

// Moves returns those of the playtest, or else the best route from the start, as text for the clipboard. It is empty if there are none.
func (t *Playtest) Moves() string {
	if p := t.play; p != nil {
		return fileio.MovesText(p.game.Level(), p.moments[0].Cell, p.route)
	}
	var route *keys.Walkthrough
	if s := t.e.Starts; s.Solution.Ready() {
		route = s.Solution.Value.Walkthrough
	} else if s.Doors.Current {
		route = s.Doors.Value.Walkthrough
	}
	if route == nil {
		return ""
	}
	return fileio.MovesText(t.e.Level(), route.From, route.Route)
}
