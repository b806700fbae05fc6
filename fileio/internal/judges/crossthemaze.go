package judges

import (
	"bytes"
	"fmt"
	"slices"

	"mazewright/fileio/internal/codec"
	"mazewright/fileio/internal/source"
	"mazewright/internal/contest"
	"mazewright/internal/words"
	"mazewright/level"
)

// IsCrossTheMaze tells "n rows cols" and its cells from a grid that is written in digits.
func IsCrossTheMaze(o *codec.Opening) bool {
	text := o.Numbers()
	first, rest := text.NextLine()
	if first.Empty() || first.Trim().HasPrefix(",") || first.Trim().HasPrefix(";") { // column numbers, after an empty corner
		return false
	}
	before := o.Text.Before(text).Trim()
	previous := before.From(bytes.LastIndexByte(before.Text, '\n') + 1)
	second, _ := rest.NextLine()
	numbers := first.Ints(4)
	inGrid := countCells(previous) == countCells(first) || countCells(second) == countCells(first)
	if len(numbers) == 3 {
		n := min(numbers[0], level.MaxMarks)
		return !inGrid || n > 1 && len(text.Ints(4*n+4)) == 4*n+3
	}
	return len(numbers) == 4 && !inGrid && len(second.Ints(4)) != 4 && slices.Min(numbers) > 0
}

// countCells returns the number of fields in line, or 0 if it has words.
func countCells(line source.Span) (n int) {
	for field, rest := line.NextField(); !field.Empty() && n <= level.MaxSide; field, rest = rest.NextField() {
		if field.Len() > 1 && !bytes.ContainsAny(field.Text, "0123456789") {
			return 0
		}
		n++
	}
	return n
}

// numbers reads whole numbers however they are laid out in lines, as a judge's solutions do.
type numbers struct{ rest source.Span }

// next returns an empty place at the end of the text.
func (n *numbers) next() (value int, place source.Span, err error) {
	place, n.rest = n.rest.NextField()
	value, ok := place.Int()
	if !ok && !place.Empty() {
		err = place.Errorf("%s is not a whole number; the input is n, rows and columns, then a row and a column for each "+
			"adventurer and each rope", source.Quote(place.Text))
	}
	return value, place, err
}

func ReadCrossTheMaze(r *codec.Reading) error {
	title := r.SkipTitles(func(line, _ source.Span) bool { return len(line.Ints(3)) > 0 })
	in := numbers{r.Text}
	var header [3]int
	for i := range header {
		value, place, err := in.next()
		if err != nil {
			return err
		}
		header[i] = value
		if place.Empty() || value < 0 {
			return r.Text.Errorf("the input must start with n, rows and columns, such as 2 5 7")
		}
	}
	n, rows, cols := header[0], header[1], header[2]
	if n > level.MaxMarks {
		return r.Text.Limitf("%s are past the limit of 100,000 adventurers in a level", words.Count(n, "adventurer"))
	}
	if err := r.Text.CheckSize(rows, cols); err != nil {
		return err
	}
	crowd := source.NewCrowd()
	for i := range 2 * n {
		row, place, err := in.next()
		if err != nil {
			return err
		}
		col, last, err := in.next()
		if err != nil {
			return err
		}
		if last.Empty() {
			return r.Text.Trim().End().Errorf("the count says %s and as many ropes, but the input ends after %s of %s; "+
				"correct the count or add the cells", words.Count(n, "adventurer"), words.Count(i, "cell"), words.Figure(2*n))
		}
		if err := crowd[i/n].Add(level.Cell{Row: row - 1, Col: col - 1}, place); err != nil {
			return err
		}
	}
	if extra, _ := in.rest.NextField(); !extra.Empty() {
		extra = r.SkipRemarks(in.rest.Since(extra))
		if !extra.Empty() {
			return extra.Errorf("the count says %s and as many ropes, but more follows them; correct the count or remove this",
				words.Count(n, "adventurer"))
		}
	}
	l, err := level.New(rows, cols)
	if err == nil {
		l, err = crowd.Place(l.WithInfo(level.Info{Name: title}))
	}
	r.Pack = level.Single(l)
	return err
}

func WriteCrossTheMaze(w *codec.Writing) {
	l := w.Pack.At(0)
	fmt.Fprintln(w, len(l.Marks(level.Adventurer)), l.Rows(), l.Cols())
	for _, m := range codec.CrowdMarks {
		for _, c := range l.Marks(m) {
			fmt.Fprintln(w, c.Row+1, c.Col+1)
		}
	}
}

func CheckCrossTheMaze(a *codec.Audit) {
	const most = contest.MaxCrowd
	a.LimitSize(contest.MaxCrowdSide)
	adventurers, ropes := a.Level.Marks(level.Adventurer), a.Level.Marks(level.Rope)
	if n := len(adventurers); n < 1 || n > most {
		a.Add(codec.Breach, adventurers[min(n, most):], "The judge needs 1 to %d adventurers, and the level has %d.", most, n)
	}
	if len(adventurers) != len(ropes) {
		a.Add(codec.Breach, codec.Unpaired(a.Level), "The judge needs as many ropes as adventurers, and the level has %s and %s.",
			words.Count(len(adventurers), "adventurer"), words.Count(len(ropes), "rope"))
	}
}
