package legend

import (
	"slices"

	"mazewright/level"
)

// Doubt is a reason to think that a level, as it was read, is not the one that its author meant.
// While a level has one, nothing about it is proved.
type Doubt struct {
	Level   int          // in the pack, from 0
	Symbol  string       // that it is about; empty if it is about none
	Message string       // whole sentences, which name neither the level nor the cells
	Cells   []level.Cell // where it is, if anywhere; [MaxDoubtCells] at most
	Answers []Answer     // the likeliest first; none if only a change to the file can settle it
	InFile  bool         // it is best settled by a change to the file, even if it has answers
	OfStart bool         // it is only about which of several starts counts
	OfWarp  bool         // it is only that a warp leads to a map which was not read with this one
}

// MaxDoubtCells bounds the cells of one doubt.
const MaxDoubtCells = 1000

// Answer is a way to settle a doubt: with these entries in its legend, the file is read without it.
type Answer struct {
	Title    string // for a button, such as "It is wall"
	Entries  Legend
	Proposed bool // it is a rule or the like that some names suggest, and may be for other symbols than the doubt's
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

// Answers returns one for each of the meanings that a symbol may have, leaving out zeros and repeats.
func Answers(symbol string, meanings ...Meaning) (answers []Answer) {
	for i, m := range meanings {
		if m != "" && !slices.Contains(meanings[:i], m) {
			e := Entry{symbol, m}
			title := "It is " + m.String()
			if m.IsRule() && m.HasBlanks() {
				title = "It " + m.String()
			} else if m.IsPortal() {
				title = "It is a " + m.String()
			}
			if _, ignores := e.Ignores(); ignores {
				title = "It does not affect play"
			}
			answers = append(answers, Answer{Title: title, Entries: Legend{e}})
		}
	}
	return answers
}

// UndecidedDoubt returns the doubt about a symbol whose meaning in a legend is [Undecided].
func UndecidedDoubt(symbol string, meanings ...Meaning) Doubt {
	return Doubt{Symbol: symbol, Message: "The legend has not yet decided what " + symbol + " is.", Answers: Answers(symbol, meanings...)}
}
