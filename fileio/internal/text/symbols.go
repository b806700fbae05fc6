package text

import (
	"cmp"
	"slices"
	"strings"

	"mazewright/fileio/internal/codec"
	"mazewright/fileio/internal/guess"
	"mazewright/fileio/internal/textgrid"
	"mazewright/fileio/legend"
	"mazewright/level"
)

// The doors that room notation uses for the start and the end.
const (
	roomStart level.Tile = 'S'
	roomEnd   level.Tile = 'E'
)

// endsLegend returns what the choice is short for.
func endsLegend(e codec.Ends) legend.Legend {
	switch e {
	case codec.AsEnds:
		return legend.Legend{{Symbol: "S", Meaning: legend.Of(level.Start)}, {Symbol: "E", Meaning: legend.Of(level.Exit)}}
	case codec.AsDoors:
		return legend.Legend{{Symbol: "S", Meaning: legend.Of(roomStart)}, {Symbol: "E", Meaning: legend.Of(roomEnd)}}
	}
	return nil
}

// takeGrid makes a level of a typed grid, unless reading that has failed.
func takeGrid(r *codec.Reading, g *textgrid.Grid, err error) error {
	if err != nil {
		return err
	}
	if g.Skipped {
		r.LeaveOut(codec.OtherText)
	}
	if !g.Title.Empty() && !r.InPack {
		r.NoteTitle(g.Title)
	}
	r.Notes = append(r.Notes, g.Notes...)
	named, doubts := settleSymbols(r, g)
	l, err := levelOf(r, g)
	if err != nil {
		return err
	}
	if r.Format != codec.MazeWithKeys {
		doubts = append(doubts, guess.DrawnSolution(l, r.Symbols, named)...)
	}
	r.Doubts = append(r.Doubts, g.Doubts...)
	for _, d := range doubts {
		if !slices.ContainsFunc(r.Doubts, func(old legend.Doubt) bool { return old.Symbol == d.Symbol }) {
			d.Cells = g.CellsOf(d.Symbol)
			r.Doubt(d)
		}
	}
	r.Pack = level.Single(l)
	offerEnds(r, l)
	return nil
}

// settleSymbols gives each symbol a meaning: from the options, the grid's own legend, the saved one, or a guess.
// It returns those legends as one, and the doubts about the guesses.
func settleSymbols(r *codec.Reading, g *textgrid.Grid) (named legend.Legend, doubts []legend.Doubt) {
	named = r.Saved
	if r.Format == codec.MazeWithKeys || isOurNotation(g, named) {
		named = nil
	}
	named = named.With(slices.Concat(g.Legend, endsLegend(r.Options.Ends), r.Options.Legend)...)
	r.Symbols = nil
	for _, s := range g.Symbols {
		meaning := named.Meaning(s.Name)
		if usual := guess.Usual(s.Name); r.Format == codec.MazeWithKeys || usual == "" {
			meaning = cmp.Or(meaning, usual, named.Meaning(legend.Other))
		}
		r.Symbols = append(r.Symbols, legend.Use{Symbol: s.Name, Count: s.Count, Meaning: meaning})
	}
	survey := guess.Grid{
		Symbols: r.Symbols, Border: g.Border, ThinWalls: r.Format == codec.ThinWalls, NoEnds: r.Options.Ends == codec.AsDoors,
		Plain: !g.Skipped && !g.Spaced && g.Count("space") == 0,
	}
	survey.Rows, survey.Cols = g.Size()
	notes, doubts := survey.Fill()
	r.Notes = append(r.Notes, notes...)
	if slices.ContainsFunc(r.Symbols, func(u legend.Use) bool {
		return u.Meaning != guess.Usual(u.Symbol) && !(r.Format == codec.ThinWalls && strings.Contains("SG", u.Symbol))
	}) {
		r.LeaveOut("symbols of its own")
	}
	return named, doubts
}

// isOurNotation reports whether a grid has a wall, a start or an exit as we write it, and none as the legend does.
// Then it is one of our files, which lies among those that the legend was saved for.
func isOurNotation(g *textgrid.Grid, saved legend.Legend) bool {
	if slices.ContainsFunc(g.Symbols, func(s *textgrid.Symbol) bool { return legend.OfCharacter(s.Name) == "" }) {
		return false
	}
	return slices.ContainsFunc([]string{"#", "@", "*"}, func(ours string) bool {
		theirs := slices.DeleteFunc(slices.Clone(saved), func(e legend.Entry) bool { return e.Meaning != legend.OfCharacter(ours) })
		return g.Count(ours) > 0 && saved.Meaning(ours) == "" && len(theirs) > 0 &&
			!slices.ContainsFunc(theirs, func(e legend.Entry) bool { return g.Count(e.Symbol) > 0 })
	})
}

// levelOf returns the level that g is with the meanings in Symbols.
func levelOf(r *codec.Reading, g *textgrid.Grid) (*level.Level, error) {
	meanings := map[string]legend.Meaning{}
	for _, u := range r.Symbols {
		meanings[u.Symbol] = u.Meaning
	}
	return g.Level(textgrid.Alphabet{
		Meaning: func(symbol string) legend.Meaning { return meanings[symbol] },
		Hint:    "correct the file, or give it a legend that says what its symbols mean",
	}, r.Text)
}

// offerEnds offers the other way to take S and E.
func offerEnds(r *codec.Reading, l *level.Level) {
	isEnd := func(u legend.Use) bool {
		return u.Meaning != "" && u.Meaning == endsLegend(codec.AsEnds).Meaning(u.Symbol)
	}
	switch {
	case r.Options.Legend.Meaning("S") != "" || r.Options.Legend.Meaning("E") != "":
	case slices.ContainsFunc(r.Symbols, isEnd):
		r.Offer(r.Format.Title()+", with S and E as doors", func(o *codec.ReadOptions) { o.Ends = codec.AsDoors })
	case count(l, roomStart)+count(l, roomEnd) > 0 && count(l, roomStart)+count(l, level.Start) <= 1 && (r.Options.Ends == codec.AsDoors || count(l, level.Exit) == 0):
		r.Offer(r.Format.Title()+", with S and E as start and exit", func(o *codec.ReadOptions) { o.Ends = codec.AsEnds })
	}
}

// IsRoomNotation reports whether l has no exit, and no letters but one S, one E or one of each.
// S beside @ would be a second start, so it is a door.
func IsRoomNotation(l *level.Level) bool {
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
