package render

import (
	"mazewright/internal/sprite"
	"mazewright/level"
	"mazewright/level/play"
)

// Player returns the player after a number of steps along a walk, which may fall between two.
func Player(walk []level.Cell, steps float64) Figure {
	done := int(steps)
	f := Figure{Mark: level.Adventurer, Color: blue}
	f.place(walk[done], walk[min(done+1, len(walk)-1)], steps-float64(done))
	return f
}

// ShowPlayer puts the player into s after a number of moves of a route, with the level as they have left it.
func (s *Scene) ShowPlayer(from level.Cell, route string, moves float64) {
	moments := play.New(s.Level).Watch(from, route[:min(int(moves)+1, len(route))])
	done := min(int(moves), len(moments)-1)
	s.Board = moments[done].Board
	s.Figures = append(s.Figures, Player([]level.Cell{moments[done].Cell, moments[len(moments)-1].Cell}, moves-float64(int(moves))))
}

// ShowSoftlock draws a walk whose last move leaves the player stuck, and marks that move.
func (s *Scene) ShowSoftlock(walk []level.Cell) {
	last := len(walk) - 1
	s.Routes = append(s.Routes, Route{Runs(walk), sprite.Mix(s.Theme.Floor, s.Theme.Alert, 0.8), RouteWidth})
	s.Spots = append(s.Spots, Spot{walk[last:], s.Theme.Alert})
	s.Links = append(s.Links, Link{walk[max(0, last-1)], walk[last], s.Theme.Alert})
}
