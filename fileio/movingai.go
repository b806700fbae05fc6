package fileio

import (
	"bytes"
	"cmp"
	"fmt"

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

func isMovingAI(o *opening) bool {
	_, ok := o.find(func(line, rest source.Span) bool { return startsMovingAI(line) || startsScenario(line, rest) })
	return ok
}

func readMovingAI(r *reading) error {
	title := r.skipTitles(func(line, rest source.Span) bool {
		key, value := headerLine(line)
		return key.Is("type") && !value.Empty() || startsScenario(line, rest)
	})
	first, rest := r.text.NextLine()
	if startsScenario(first.Trim(), rest) {
		return r.readScenarioAndMap()
	}
	if key, _ := headerLine(first); !key.Is("type") {
		g, err := textgrid.ReadPlain(r.text, r.legend)
		if err != nil {
			return err
		}
		l, err := r.levelIn(terrain(r.legend), g)
		if err != nil {
			return err
		}
		r.Pack, r.Notes = level.Single(l), append(r.Notes, g.Notes...)
		r.offerFormat("Text grid, with @ as the start", Text)
		return nil
	}
	l, err := r.readMap()
	if err != nil {
		return err
	}
	r.Pack = level.Single(l.WithInfo(level.Info{Name: title}))
	r.offerScenario()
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

func (r *reading) readMap() (*level.Level, error) {
	h, rest, err := readMapHeader(r.text)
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
		r.leaveOut("kinds of terrain")
	}
	if bytes.ContainsAny(body.Before(rest).Text, "SW") && r.legend.Meaning("S")+r.legend.Meaning("W") == 0 {
		r.note("Swamp (S) was read as floor, and water (W) as wall.")
	}
	extra, _ := rest.NextLine()
	if isRow := !extra.Empty() && len(bytes.Trim(extra.Trim().Text, ".GS@OTW")) == 0; isRow || !r.skipRemarks(rest).Empty() {
		return nil, extra.Trim().Errorf("the height is %d, but more rows follow; correct the height or remove them", h.height)
	}
	l, err := r.levelIn(terrain(r.legend), g)
	if err == nil && l.Cols() != h.width {
		err = h.widthPlace.Errorf("the width is %s, but the rows have %s; correct the width", words.Figure(h.width), words.Count(l.Cols(), "cell"))
	}
	return l, err
}

func writeMovingAI(w *writing) {
	l := w.pack.At(0)
	fmt.Fprintf(w, "type octile\nheight %d\nwidth %d\nmap\n", l.Rows(), l.Cols())
	w.writeRows(l, "#@")
}

func checkScenario(a *audit) {
	if a.stream {
		a.dropMarks("they belong in a second file, the scenario")
	} else if spare := unpaired(a.level); len(spare) > 0 {
		a.add(DropsTiles, spare, "A scenario pairs each adventurer with a rope, so %s would be left out.", words.Count(len(spare), "spare mark"))
	}
}
