package fileio

import (
	"cmp"
	"slices"
	"strings"

	"mazewright/fileio/internal/guess"
	"mazewright/fileio/internal/textgrid"
	"mazewright/fileio/legend"
	"mazewright/internal/words"
	"mazewright/level"
)

// The doors that room notation uses for the start and the end.
const (
	roomStart level.Tile = 'S'
	roomEnd   level.Tile = 'E'
)

// legend returns what the choice is short for.
func (e Ends) legend() legend.Legend {
	switch e {
	case AsEnds:
		return legend.Legend{{Symbol: "S", Meaning: legend.Of(level.Start)}, {Symbol: "E", Meaning: legend.Of(level.Exit)}}
	case AsDoors:
		return legend.Legend{{Symbol: "S", Meaning: legend.Of(roomStart)}, {Symbol: "E", Meaning: legend.Of(roomEnd)}}
	}
	return nil
}

// takeGrid makes a level of a typed grid, unless reading that has failed.
func (r *reading) takeGrid(g *textgrid.Grid, err error) error {
	if err != nil {
		return err
	}
	if g.Skipped {
		r.leaveOut(otherText)
	}
	if !g.Title.Empty() && !r.inPack {
		r.noteTitle(g.Title)
	}
	r.Notes = append(r.Notes, g.Notes...)
	r.settleSymbols(g)
	l, err := r.levelOf(g)
	if err != nil {
		return err
	}
	r.Pack, r.title = level.Single(l), g.Title
	r.offerEnds(l)
	return nil
}

// settleSymbols gives each symbol a meaning: from the options, the grid's own legend, the saved one, or a guess.
func (r *reading) settleSymbols(g *textgrid.Grid) {
	named := r.saved.Legend
	if r.Format == MazeWithKeys || isOurNotation(g, named) {
		named = nil
	}
	named = named.With(slices.Concat(g.Legend, r.options.Ends.legend(), r.options.Legend)...)
	r.Symbols = nil
	for _, s := range g.Symbols {
		meaning := named.Meaning(s.Name)
		if usual := guess.Usual(s.Name); r.Format == MazeWithKeys || usual == 0 {
			meaning = cmp.Or(meaning, usual, named.Meaning(legend.Other))
		}
		r.Symbols = append(r.Symbols, legend.Use{Symbol: s.Name, Count: s.Count, Meaning: meaning})
	}
	survey := guess.Grid{
		Symbols: r.Symbols, Border: g.Border, ThinWalls: r.Format == ThinWalls, NoEnds: r.options.Ends == AsDoors,
		Plain: !g.Skipped && !g.Spaced && g.Count("space") == 0,
	}
	survey.Rows, survey.Cols = g.Size()
	r.Notes = append(r.Notes, survey.Fill()...)
	if slices.ContainsFunc(r.Symbols, func(u legend.Use) bool {
		return u.Meaning != guess.Usual(u.Symbol) && !(r.Format == ThinWalls && strings.Contains("SG", u.Symbol))
	}) {
		r.leaveOut("symbols of its own")
	}
}

// Legend returns the symbols of a grid or a picture that were not read as our own tiles are written, the commonest first.
func (r *Result) Legend() (symbols legend.Legend) {
	if !r.Format.HoldsSymbols() && r.Format != Picture {
		return nil
	}
	for _, u := range slices.SortedStableFunc(slices.Values(r.Symbols), func(a, b legend.Use) int { return b.Count - a.Count }) {
		if u.Meaning != legend.OfCharacter(u.Symbol) && u.Meaning != 0 {
			symbols = append(symbols, legend.Entry{Symbol: u.Symbol, Meaning: u.Meaning})
		}
	}
	return symbols
}

// WritesBack reports whether the pack, written in the symbols of [Result.Legend], is the very file at path.
func (r *Result) WritesBack(path string) bool {
	return r.Format.HoldsSymbols() && r.Pack.Len() == 1 && isOurs(path, r, r.Legend())
}

// isOurNotation reports whether a grid has a wall, a start or an exit as we write it, and none as the legend does.
// Then it is one of our files, which lies among those that the legend was saved for.
func isOurNotation(g *textgrid.Grid, saved legend.Legend) bool {
	if slices.ContainsFunc(g.Symbols, func(s *textgrid.Symbol) bool { return legend.OfCharacter(s.Name) == 0 }) {
		return false
	}
	return slices.ContainsFunc([]string{"#", "@", "*"}, func(ours string) bool {
		theirs := slices.DeleteFunc(slices.Clone(saved), func(e legend.Entry) bool { return e.Meaning != legend.OfCharacter(ours) })
		return g.Count(ours) > 0 && saved.Meaning(ours) == 0 && len(theirs) > 0 &&
			!slices.ContainsFunc(theirs, func(e legend.Entry) bool { return g.Count(e.Symbol) > 0 })
	})
}

// levelOf returns the level that g is with the meanings in Symbols.
func (r *reading) levelOf(g *textgrid.Grid) (*level.Level, error) {
	meanings := map[string]legend.Meaning{}
	for _, u := range r.Symbols {
		meanings[u.Symbol] = u.Meaning
	}
	return g.Level(textgrid.Alphabet{
		Meaning: func(symbol string) legend.Meaning { return meanings[symbol] },
		Hint:    "correct the file, or give it a legend that says what its symbols mean",
	}, r.text)
}

// levelIn is for a format whose alphabet is fixed, so that nothing is guessed.
func (r *reading) levelIn(alphabet textgrid.Alphabet, g *textgrid.Grid) (*level.Level, error) {
	r.Symbols = nil
	for _, s := range g.Symbols {
		r.Symbols = append(r.Symbols, legend.Use{Symbol: s.Name, Count: s.Count, Meaning: alphabet.Meaning(s.Name), Guess: legend.Of(level.Floor)})
	}
	if !g.Title.Empty() {
		r.noteTitle(g.Title)
	}
	return g.Level(alphabet, r.text)
}

// offerEnds offers the other way to take S and E.
func (r *reading) offerEnds(l *level.Level) {
	isEnd := func(u legend.Use) bool { return u.Meaning != 0 && u.Meaning == AsEnds.legend().Meaning(u.Symbol) }
	switch {
	case r.options.Legend.Meaning("S") != 0 || r.options.Legend.Meaning("E") != 0:
	case slices.ContainsFunc(r.Symbols, isEnd):
		r.offer(r.Format.Title()+", with S and E as doors", func(o *ReadOptions) { o.Ends = AsDoors })
	case count(l, roomStart)+count(l, roomEnd) > 0 && count(l, roomStart)+count(l, level.Start) <= 1 && (r.options.Ends == AsDoors || count(l, level.Exit) == 0):
		r.offer(r.Format.Title()+", with S and E as start and exit", func(o *ReadOptions) { o.Ends = AsEnds })
	}
}

// join makes a pack of the parts of a file, unless one of them has failed.
func (r *reading) join(parts []*reading, failure error) (err error) {
	const mostNotes = 8
	var levels []*level.Level
	var notes []string
	for _, part := range parts {
		levels = append(levels, part.Pack.Levels()...)
		for _, note := range part.Notes {
			if len(notes) < mostNotes && !slices.Contains(notes, note) {
				notes = append(notes, note)
			}
		}
		for _, u := range part.Symbols {
			if i := slices.IndexFunc(r.Symbols, func(known legend.Use) bool { return known.Symbol == u.Symbol }); i >= 0 {
				r.Symbols[i].Count += u.Count
			} else if len(r.Symbols) < textgrid.MaxSymbols {
				r.Symbols = append(r.Symbols, u)
			}
		}
	}
	if failure != nil {
		return failure
	}
	r.note("The file holds %s, which were read as a pack.", words.Count(len(levels), "maze"))
	r.Notes, r.Extras = append(r.Notes, notes...), "several mazes"
	r.Pack, err = level.NewPack(levels...)
	if err != nil {
		return r.text.Limitf("%v; split the file", err)
	}
	return nil
}

// isRoomNotation reports whether l has no exit, and no letters but one S, one E or one of each.
// S beside @ would be a second start, so it is a door.
func isRoomNotation(l *level.Level) bool {
	starts, ends := count(l, roomStart), count(l, roomEnd)
	if starts+ends == 0 || ends > 1 || starts+count(l, level.Start) > 1 || count(l, level.Exit) > 0 {
		return false
	}
	doors, keys := l.Letters()
	return keys == 0 && doors.Len() == starts+ends
}

func count(l *level.Level, t level.Tile) (n int) {
	for r := range l.Rows() {
		n += strings.Count(l.Row(r), string(rune(t)))
	}
	return n
}
