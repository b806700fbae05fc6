package sokoban

import (
	"bytes"

	"mazewright/fileio/internal/source"
)

// expand undoes the run lengths of boards and moves, in which "2(3#-)" is "###-###-".
// It refuses to make more than most bytes.
func expand(text source.Span, most int) ([]byte, error) {
	const maxDepth = 100
	type group struct{ start, count, place int }
	var out []byte
	var open []group
	count, counted := 0, false
	for i, char := range text.Text {
		if '0' <= char && char <= '9' {
			count, counted = min(10*count+int(char-'0'), most+1), true
			continue
		}
		run := group{len(out), max(count, 1), i}
		switch {
		case counted && (count == 0 || char == ')'):
			return nil, text.From(i - 1).Errorf("a count must be 1 or more, and stand before what it repeats")
		case char == '(' && len(open) == maxDepth:
			return nil, text.From(i).Limitf("these brackets are past the limit of %d levels of nesting", maxDepth)
		case char == '(':
			open = append(open, run)
			run.count = 1
		case char == ')' && len(open) == 0:
			return nil, text.From(i).Errorf("this bracket closes nothing; remove it")
		case char == ')':
			run, open = open[len(open)-1], open[:len(open)-1]
		default:
			out = append(out, char)
		}
		if size := len(out) - run.start; size > (most-run.start)/run.count {
			return nil, text.From(run.place).Limitf("written out, this is past the limit of %d characters", most)
		} else if run.count > 1 {
			out = append(out, bytes.Repeat(out[run.start:], run.count-1)...)
		}
		count, counted = 0, false
	}
	if len(open) > 0 {
		return nil, text.From(open[0].place).Errorf("this bracket is never closed; add a )")
	}
	if counted {
		return nil, text.End().Errorf("a count must stand before what it repeats")
	}
	return out, nil
}
