package legend

import "mazewright/level"

// Doubt is a reason to think that a level, as it was read, is not the one that its author meant.
// While a level has one, nothing about it is proved.
type Doubt struct {
	Level   int          // in the pack, from 0
	Symbol  string       // that it is about; empty if it is about none
	Message string       // whole sentences, which name neither the level nor the cells
	Cells   []level.Cell // where it is, if anywhere; [MaxDoubtCells] at most
	Answers []Answer     // the likeliest first; none if only a change to the file can settle it
}

// MaxDoubtCells bounds the cells of one doubt.
const MaxDoubtCells = 1000

// Answer is a way to settle a doubt: with these entries in its legend, the file is read without it.
type Answer struct {
	Title   string // for a button, such as "It is wall"
	Entries Legend
}

// DoubtsOf returns those that are about level i of their pack.
func DoubtsOf(doubts []Doubt, i int) (own []Doubt) {
	for _, d := range doubts {
		if d.Level == i {
			own = append(own, d)
		}
	}
	return own
}
