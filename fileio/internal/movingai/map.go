// Package movingai reads and writes the maps and scenarios of the Moving AI benchmarks.
package movingai

import (
	"bytes"
	"cmp"
	"fmt"

	"mazewright/fileio/internal/codec"
	"mazewright/fileio/internal/source"
	"mazewright/fileio/internal/textgrid"
	"mazewright/fileio/legend"
	"mazewright/internal/words"
	"mazewright/level"
)

// terrain is the alphabet of a Moving AI map. Swamp can be entered from ground and water cannot.
func terrain(named legend.Legend) textgrid.Alphabet {
	return textgrid.Alphabet{Hint: "a Moving AI map has . G or S for floor, and @ O T or W for walls", Meaning: func(symbol string) legend.Meaning {
		var usual legend.Meaning
		switch symbol {
		case ".", "G", "S":
			usual = legend.Of(level.Floor)
		case "@", "O", "T", "W":
			usual = legend.Of(level.Wall)
		}
		return cmp.Or(named.Meaning(symbol), usual, named.Meaning(legend.Other))
	}}
}

// headerLine splits a line of two words, such as "height 32".
func headerLine(line source.Span) (key, value source.Span) {
	key, rest := line.NextField()
	value, rest = rest.NextField()
	if !rest.TrimLeft().Empty() {
		return line.To(0), line.To(0)
	}
	return key, value
}

func startsMovingAI(line source.Span) bool {
	key, value := headerLine(line)
	return key.Is("type") && value.HasPrefix("octile")
}

func Is(o *codec.Opening) bool {
	_, ok := o.Find(func(line, rest source.Span) bool { return startsMovingAI(line) || startsScenario(line, rest) })
	return ok
}

func Read(r *codec.Reading) error {
	title := r.SkipTitles(func(line, rest source.Span) bool {
		key, value := headerLine(line)
		return key.Is("type") && !value.Empty() || startsScenario(line, rest)
	})
	first, rest := r.Text.NextLine()
	if startsScenario(first.Trim(), rest) {
		return readScenarioAndMap(r)
	}
	if key, _ := headerLine(first); !key.Is("type") {
		g, err := textgrid.ReadPlain(r.Text, r.Legend)
		if err != nil {
			return err
		}
		l, err := levelIn(r, terrain(r.Legend), g)
		if err != nil {
			return err
		}
		r.Pack, r.Notes = level.Single(l), append(r.Notes, g.Notes...)
		r.OfferFormat("Text grid, with @ as the start", codec.Text)
		return nil
	}
	l, err := readMap(r)
	if err != nil {
		return err
	}
	r.Pack = level.Single(l.WithInfo(level.Info{Name: title}))
	offerScenario(r)
	return nil
}

type mapHeader struct {
	height, width           int
	heightPlace, widthPlace source.Span
}

func readMapHeader(text source.Span) (h mapHeader, rest source.Span, err error) {
	_, rest = text.NextLine()
	for range 3 {
		var line source.Span
		line, rest = rest.NextLine()
		key, value := headerLine(line)
		n, isNumber := value.Int()
		switch {
		case key.Is("height") && isNumber && h.heightPlace.Empty():
			h.height, h.heightPlace = n, value
		case key.Is("width") && isNumber && h.widthPlace.Empty():
			h.width, h.widthPlace = n, value
		case key.Is("map") && value.Empty() && !h.heightPlace.Empty() && !h.widthPlace.Empty():
		default:
			return h, rest, line.Trim().Errorf(`after the type, a Moving AI map has the lines "height N", "width N" and "map"`)
		}
	}
	return h, rest, h.heightPlace.CheckSize(h.height, h.width)
}

func readMap(r *codec.Reading) (*level.Level, error) {
	h, rest, err := readMapHeader(r.Text)
	if err != nil {
		return nil, err
	}
	body := rest
	g := new(textgrid.Grid)
	for row := range h.height {
		var line source.Span
		line, rest = rest.NextLine()
		if line.Empty() {
			return nil, h.heightPlace.Errorf("the height is %s, but the map has %s; correct the height or add the rows",
				words.Figure(h.height), words.Count(row, "row"))
		}
		if err := g.AddRow(line.Trim()); err != nil {
			return nil, err
		}
	}
	if bytes.ContainsAny(body.Before(rest).Text, "GSOTW") {
		r.LeaveOut("kinds of terrain")
	}
	if bytes.ContainsAny(body.Before(rest).Text, "SW") && r.Legend.Meaning("S")+r.Legend.Meaning("W") == "" {
		r.Note("Swamp (S) was read as floor, and water (W) as wall.")
	}
	extra, _ := rest.NextLine()
	if isRow := !extra.Empty() && len(bytes.Trim(extra.Trim().Text, ".GS@OTW")) == 0; isRow || !r.SkipRemarks(rest).Empty() {
		return nil, extra.Trim().Errorf("the height is %d, but more rows follow; correct the height or remove them", h.height)
	}
	l, err := levelIn(r, terrain(r.Legend), g)
	if err == nil && l.Cols() != h.width {
		err = h.widthPlace.Errorf("the width is %s, but the rows have %s; correct the width", words.Figure(h.width), words.Count(l.Cols(), "cell"))
	}
	return l, err
}

func Write(w *codec.Writing) {
	l := w.Pack.At(0)
	fmt.Fprintf(w, "type octile\nheight %d\nwidth %d\nmap\n", l.Rows(), l.Cols())
	w.WriteRows(l, "#@")
}

func Check(a *codec.Audit) {
	if a.Stream {
		a.DropMarks("they belong in a second file, the scenario")
	} else if spare := codec.Unpaired(a.Level); len(spare) > 0 {
		a.Add(codec.DropsTiles, spare, "A scenario pairs each adventurer with a rope, so %s would be left out.", words.Count(len(spare), "spare mark"))
	}
}

// levelIn guesses nothing, since the alphabet is fixed.
func levelIn(r *codec.Reading, alphabet textgrid.Alphabet, g *textgrid.Grid) (*level.Level, error) {
	r.Symbols = nil
	for _, s := range g.Symbols {
		r.Symbols = append(r.Symbols, legend.Use{Symbol: s.Name, Count: s.Count, Meaning: alphabet.Meaning(s.Name), Guess: legend.Of(level.Floor)})
	}
	if !g.Title.Empty() {
		r.NoteTitle(g.Title)
	}
	return g.Level(alphabet, r.Text)
}
