package render

import (
	"slices"

	"mazewright/internal/sprite"
	"mazewright/level"
	"mazewright/level/play"
)

// Player returns the player after a number of steps along a walk, which may fall between two.
func Player(walk []level.Cell, steps float64) Figure {
	return Figure{Mark: level.Adventurer, Color: blue}.along(walk, steps)
}

// along returns f after a number of steps along a walk. Past the end it stays there.
func (f Figure) along(walk []level.Cell, steps float64) Figure {
	done, last := int(steps), len(walk)-1
	f.place(walk[min(done, last)], walk[min(done+1, last)], steps-float64(done))
	return f
}

// Duration returns the length of a move in steps. A crate and the player who pushes it go together.
func Duration(m play.Motion) int { return max(1, len(m.Player), len(m.Crate)-1) }

// ShowMove puts the player into s when a share of a move is made, with the level as it was before.
func (s *Scene) ShowMove(before, after play.Moment, share float64) {
	steps := share * float64(Duration(after.Motion))
	s.Board, s.pushed = before.Board, nil
	if path := after.Motion.Crate; share > 0 && len(path) > 0 {
		s.pushed = path[:1]
		s.Figures = append(s.Figures, s.Theme.Mark(level.Crate).along(path, steps))
	}
	s.Figures = append(s.Figures, Player(slices.Concat([]level.Cell{before.Cell}, after.Motion.Player), steps))
}

// Replay plays a route for someone who watches. It holds one move at a time, so going on is cheap and going back
// starts again. It is for one goroutine.
type Replay struct {
	game  *play.Game
	from  level.Cell
	route string

	done          int
	before, after play.Moment
}

// NewReplay returns the replay of a route on l.
func NewReplay(l *level.Level, from level.Cell, route string) *Replay {
	return &Replay{game: play.New(l), from: from, route: route, done: len(route) + 1}
}

// Move returns the moments before and after the move with index i. Past the end they are both the last.
func (r *Replay) Move(i int) (before, after play.Moment) {
	if i = min(i, len(r.route)); i < r.done {
		r.after, _ = r.game.First(r.from)
		r.done = -1
	}
	for r.done < i {
		if r.done, r.before = r.done+1, r.after; r.done < len(r.route) {
			r.after, _ = r.game.Next(r.before, level.Direction(r.route[r.done]))
		}
	}
	return r.before, r.after
}

// Show puts the player into s after a number of moves, which may fall between two.
func (r *Replay) Show(s *Scene, moves float64) {
	before, after := r.Move(int(moves))
	s.ShowMove(before, after, moves-float64(int(moves)))
}

// ShowSoftlock draws a walk whose last move leaves the player stuck, and marks that move.
func (s *Scene) ShowSoftlock(walk []level.Cell) {
	last := len(walk) - 1
	s.Routes = append(s.Routes, Route{Runs(walk), sprite.Mix(s.Theme.Floor, s.Theme.Alert, 0.8), RouteWidth})
	s.Spots = append(s.Spots, Spot{walk[last:], s.Theme.Alert})
	s.Links = append(s.Links, Link{walk[max(0, last-1)], walk[last], s.Theme.Alert})
}
