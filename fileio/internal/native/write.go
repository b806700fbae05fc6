package native

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"mazewright/fileio/internal/codec"
	"mazewright/fileio/internal/source"
	"mazewright/level"
)

var nativeHeader = Header{Name: "mazewright", Title: "a Mazewright file", Version: 3}

// The pieces of a native file, from which its size follows without writing it.
const (
	packClosing  = "\n  ]\n}\n"
	levelClosing = "\n    }"
	fieldIndent  = "\n      "
	itemIndent   = "\n        "
	comma        = ","
)

func packOpening(version int) string {
	return fmt.Sprintf("{\n  \"format\": %q,\n  \"version\": %d,\n  \"levels\": [\n", nativeHeader.Name, version)
}

var markFields = [...]string{level.Adventurer: "adventurers", level.Rope: "ropes", level.Stairs: "stairs", level.Crate: "crates", level.Portal: "portals"}

func Write(w *codec.Writing) {
	version := 1
	for _, l := range w.Pack.All() {
		version = max(version, l.Version())
	}
	w.WriteString(packOpening(version))
	for i, l := range w.Pack.All() {
		if i > 0 {
			w.WriteString(comma + "\n")
		}
		w.Write(appendInfo(w.AvailableBuffer(), l))
		hasOwn := len(l.OwnTiles()) > 0
		writeList(w, "rows", l.Rows(), func(b []byte, r int) []byte {
			if hasOwn { // an own tile's symbol may need an escape
				return source.AppendJSONString(b, l.Symbols(r))
			}
			return append(append(append(b, '"'), l.Row(r)...), '"')
		})
		for _, m := range writtenMarks(l) {
			cells := l.Marks(m)
			if !m.IsPaired() {
				writeList(w, markFields[m], len(cells), func(b []byte, i int) []byte { return appendCell(b, cells[i]) })
				continue
			}
			writeList(w, markFields[m], len(cells)/2, func(b []byte, i int) []byte {
				b = append(appendCell(append(b, '['), cells[2*i]), ", "...)
				return append(appendCell(b, cells[2*i+1]), ']')
			})
		}
		w.WriteString(levelClosing)
	}
	w.WriteString(packClosing)
}

// writtenMarks returns the kinds of mark that have a field: those of version 1 always do.
func writtenMarks(l *level.Level) (kinds []level.Mark) {
	for m := range level.Mark(len(markFields)) {
		if m < level.Stairs || len(l.Marks(m)) > 0 {
			kinds = append(kinds, m)
		}
	}
	return kinds
}

func appendCell(b []byte, c level.Cell) []byte {
	b = strconv.AppendInt(append(b, '['), int64(c.Row+1), 10)
	return append(strconv.AppendInt(append(b, ", "...), int64(c.Col+1), 10), ']')
}

// writeList writes a field whose value is a list, with one item on each line.
func writeList(w *codec.Writing, name string, n int, appendItem func(b []byte, i int) []byte) {
	w.WriteString(comma + fieldIndent + `"` + name + `": [`)
	var line []byte
	for i := range n {
		line = appendItem(append(line[:0], itemIndent...), i)
		if i < n-1 {
			line = append(line, comma...)
		} else {
			line = append(line, fieldIndent...)
		}
		w.Write(line)
	}
	w.WriteByte(']')
}

// listSize returns the bytes that writeList takes, less those of the items themselves.
func listSize(name string, n int) int {
	size := len(comma+fieldIndent+`"": []`) + len(name)
	if n > 0 {
		size += n*len(itemIndent+comma) - len(comma) + len(fieldIndent)
	}
	return size
}

// appendInfo opens a level. Fields with nothing to say are left out, but for the name.
func appendInfo(b []byte, l *level.Level) []byte {
	info := l.Info()
	field := func(name string) { b = append(b, comma+fieldIndent+`"`+name+`": `...) }
	b = source.AppendJSONString(append(b, "    {"+fieldIndent+`"name": `...), info.Name)
	if info.Notes != "" {
		field("notes")
		b = source.AppendJSONString(b, info.Notes)
	}
	if info.PlayerText != "" {
		field("playerText")
		b = source.AppendJSONString(b, info.PlayerText)
	}
	b = appendList(b, "properties", info.Properties, func(b []byte, p level.Property) []byte {
		b = source.AppendJSONString(append(b, `{"name": `...), p.Name)
		return append(source.AppendJSONString(append(b, `, "value": `...), p.Value), '}')
	})
	if info.OpenDoors != 0 {
		field("openDoors")
		b = source.AppendJSONString(b, info.OpenDoors.String())
	}
	if info.OpenExits {
		field("openExits")
		b = append(b, "true"...)
	}
	if info.CellSize > 0 {
		field("cellSize")
		b = append(b, info.CellSize.String()...)
	}
	if info.WalkingSpeed > 0 {
		field("walkingSpeed")
		b = append(b, info.WalkingSpeed.String()...)
	}
	if fields := ExpectationFields(info.Expect); len(fields) > 0 {
		field("expect")
		b = append(b, "{"+itemIndent+strings.Join(fields, comma+itemIndent)+fieldIndent+"}"...)
	}
	return appendList(appendList(b, "areas", l.AreasWithin(), AppendArea), "tiles", l.OwnTiles(), AppendOwnTile)
}

// appendList appends a field whose value is a list, unless that is empty.
func appendList[T any](b []byte, name string, items []T, appendItem func([]byte, T) []byte) []byte {
	if len(items) == 0 {
		return b
	}
	before := comma + fieldIndent + `"` + name + `": [`
	for _, item := range items {
		b, before = appendItem(append(append(b, before...), itemIndent...), item), comma
	}
	return append(b, fieldIndent+"]"...)
}

// ExpectationFields returns each expectation that is set, as a field of a JSON object.
func ExpectationFields(e level.Expectations) (fields []string) {
	field := func(present bool, name, value string) {
		if present {
			fields = append(fields, `"`+name+`": `+value)
		}
	}
	field(e.StartValid, "startValid", "true")
	field(e.MinValidStarts != 0, "minValidStarts", strconv.Itoa(e.MinValidStarts))
	field(e.RequiredDoors != 0, "requiredDoors", `"`+e.RequiredDoors.String()+`"`)
	field(e.MinRouteSteps != 0, "minRouteSteps", strconv.Itoa(e.MinRouteSteps))
	field(e.LimitEscape, "maxEscapeTime", strconv.Itoa(e.MaxEscapeTime))
	field(e.Order != level.Orders{}, "order", string(source.AppendJSONString(nil, e.Order.String())))
	field(e.NoSoftlock, "noSoftlock", "true")
	field(e.MayGetStuck, "mayGetStuck", "true")
	return fields
}

func CheckUTF8(a *codec.Audit) { a.CheckTexts(utf8.ValidString, "bytes that are not text") }

// CheckFits returns an error, whose cause is [source.ErrLimit], if p could not be saved as a native file and opened again.
// Call it before accepting an edit. It adds up a bound for each level, and counts exactly only near the limit.
func CheckFits(p level.Pack) error {
	bound := 0
	for i, l := range p.All() {
		if n := len(l.Info().Properties); n > source.MaxProperties {
			return fmt.Errorf("level %d would have %d properties, which is %w of 10,000", i+1, n, source.ErrLimit)
		}
		if n := len(l.Info().Areas); n > level.MaxAreas {
			return fmt.Errorf("level %d would have %d named areas, which is %w of 10,000", i+1, n, source.ErrLimit)
		}
		bound += SizeBound(l)
	}
	if bound <= source.MaxBytes {
		return nil
	}
	if size := Size(p); size > source.MaxBytes {
		return fmt.Errorf("saved, the pack would take %d bytes, which is %w of 64 MB a file; move some levels to another file", size, source.ErrLimit)
	}
	return nil
}

// SizeBound returns no less than the bytes that a file of l takes.
func SizeBound(l *level.Level) int {
	const fixed, escape, perProperty = 860, len(`\u0000`), 40
	perMark := len(itemIndent+"[, ],") + digits(l.Rows()) + digits(l.Cols())
	info := l.Info()
	size := fixed + escape*(len(info.Name)+len(info.Notes)+len(info.PlayerText)) + l.Rows()*(l.Cols()+len(itemIndent+`"",`))
	for _, p := range info.Properties {
		size += perProperty + escape*(len(p.Name)+len(p.Value))
	}
	for m := range level.Mark(len(markFields)) {
		size += perMark * len(l.Marks(m))
	}
	if len(info.Areas) > 0 || len(l.OwnTiles()) > 0 {
		size += len(appendInfo(nil, l)) + (utf8.UTFMax-1)*l.Rows()*l.Cols()
	}
	return size
}

// Size returns the bytes that p takes as a file.
func Size(p level.Pack) int {
	size := len(packOpening(nativeHeader.Version)+packClosing) - len(comma+"\n")
	var scratch []byte
	for _, l := range p.All() {
		scratch = appendInfo(scratch[:0], l)
		size += len(scratch) + len(levelClosing+comma+"\n") + listSize("rows", l.Rows()) + l.Rows()*(l.Cols()+len(`""`))
		for _, own := range l.OwnTiles() {
			t, _ := l.TileOf(own.Symbol)
			extra := len(source.AppendJSONString(nil, string(own.Symbol))) - len(`"."`)
			for r := 0; r < l.Rows() && extra > 0; r++ {
				size += extra * strings.Count(l.Row(r), string([]level.Tile{t}))
			}
		}
		for _, m := range writtenMarks(l) {
			if n := len(l.Marks(m)); !m.IsPaired() {
				size += listSize(markFields[m], n)
			} else {
				size += listSize(markFields[m], n/2) + n/2*len("[, ]")
			}
			for _, c := range l.Marks(m) {
				size += len("[, ]") + digits(c.Row+1) + digits(c.Col+1)
			}
		}
	}
	return size
}

// digits returns the length of a row's or a column's number.
func digits(n int) int {
	switch {
	case n < 10:
		return 1
	case n < 100:
		return 2
	case n < 1000:
		return 3
	}
	return 4
}
