package window

import (
	"testing"

	"mazewright/internal/testing/leveltest"
	"mazewright/level"
)

func TestAnEditThatLengthensAPuzzleIsOfferedAndMade(t *testing.T) {
	u := newUser(t)
	l := leveltest.Own(t, []string{"#######", "#%...##", "#.....#", "#.@..%#", "#.....#", "#######"}, "%=Target=target")
	u.load(leveltest.Marked(t, l, level.Crate, level.Cell{Row: 1, Col: 1}, level.Cell{Row: 3, Col: 3}))
	u.sees("Solvable in 2 moves")
	u.taps("Edits")
	u.sees("The solution does not need 1 crate and 1 wall")
	u.sees("Moves 2 → 8")
	u.rowWith("Move the crate from row 4, column 4 to row 3, column 4").OnTapped()
	u.sees("Solvable in 8 moves")
}
