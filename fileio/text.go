package fileio

import (
	"bytes"
	"errors"
	"strings"

	"mazewright/fileio/internal/textgrid"
	"mazewright/level"
)

func readText(r *reading) error {
	if startsJSON(r.text) {
		if list, ok := loneList(r.text); ok {
			r.text = list
		}
	}
	if _, ok := textgrid.FindList(r.text); ok {
		g, judges, err := textgrid.ReadList(r.text)
		if err != nil {
			return err
		}
		if judges && r.options.Format == 0 && has(g.Level, level.Exit) {
			r.Format = MazeWithKeys
		}
		if r.Format != MazeWithKeys {
			r.leaveOut("its rows as a list in code")
		}
		return r.takeGrid(g)
	}
	g, err := textgrid.ReadPlain(r.text, textgrid.Standard)
	if err == nil {
		err = r.takeGrid(g)
	}
	if errors.Is(err, textgrid.ErrSecondStart) || err == nil && couldBeTerrain(g.Level) {
		r.offerFormat("Moving AI map, with @ as a wall", MovingAI)
	}
	return err
}

func couldBeTerrain(l *level.Level) bool {
	_, hasStart := l.Start()
	return hasStart && !has(l, level.Wall) && !has(l, level.Exit)
}

// isCSV tells "#",".","*" on each line from a list of rows by its lack of brackets.
func isCSV(o *opening) bool {
	if list, ok := textgrid.FindList(o.text); ok && bytes.ContainsAny(o.text.Before(list).Text, "[{(") {
		return false
	}
	_, ok := textgrid.FindSeparator(o.text)
	return ok
}

func readCSV(r *reading) error {
	separator, _ := textgrid.FindSeparator(r.text)
	g, err := textgrid.ReadSheet(r.text, separator)
	if err != nil {
		return err
	}
	if separator != ',' {
		r.leaveOut("cells that are not parted by commas")
	}
	return r.takeGrid(g)
}

// The doors that room notation uses for the start and the end.
const (
	roomStart level.Tile = 'S'
	roomEnd   level.Tile = 'E'
)

// takeGrid settles what S and E stand for.
func (r *reading) takeGrid(g *textgrid.Grid) error {
	l := g.Level
	r.Notes = append(r.Notes, g.Notes...)
	if g.Skipped {
		r.leaveOut(otherText)
	}
	r.Pack = level.Single(l)
	ends, notation := r.options.Ends, isRoomNotation(l)
	if ends == DetectEnds && notation && r.Format != MazeWithKeys {
		ends = AsEnds
		r.note("S and E were taken for the start and the exit, not for doors.")
	}
	starts := count(l, roomStart) + count(l, level.Start)
	switch {
	case !has(l, roomStart) && !has(l, roomEnd):
	case ends == AsEnds && starts > 1:
		return r.text.TrimLeft().Errorf("with S as the start, the grid has %d starts; keep one, or read S and E as doors", starts)
	case ends == AsEnds:
		r.Pack = level.Single(withEnds(l))
		r.leaveOut("its ends as S and E")
		r.offer(r.Format.Title()+", with S and E as doors", func(o *ReadOptions) { o.Ends = AsDoors })
	case starts <= 1 && (notation || !has(l, level.Exit) || r.options.Ends == AsDoors):
		r.offer(r.Format.Title()+", with S and E as start and exit", func(o *ReadOptions) { o.Ends = AsEnds })
	}
	return nil
}

// isRoomNotation reports whether l has no exit, and no letters but one S, one E or one of each.
// S beside @ would be a second start, so it is a door.
func isRoomNotation(l *level.Level) bool {
	if has(l, level.Exit) {
		return false
	}
	starts, ends := count(l, roomStart), count(l, roomEnd)
	if starts+ends == 0 || ends > 1 || starts+count(l, level.Start) > 1 {
		return false
	}
	doors, keys := l.Letters()
	return keys == 0 && doors.Len() == starts+ends
}

func withEnds(l *level.Level) *level.Level {
	d := l.Edit()
	for c := range l.Find(roomStart) {
		d.Set(c, level.Start)
	}
	for c := range l.Find(roomEnd) {
		d.Set(c, level.Exit)
	}
	return d.Level()
}

func has(l *level.Level, t level.Tile) bool {
	for range l.Find(t) {
		return true
	}
	return false
}

func count(l *level.Level, t level.Tile) (n int) {
	for r := range l.Rows() {
		n += strings.Count(l.Row(r), string(rune(t)))
	}
	return n
}

func writeText(w *writing) { w.writeRows(w.pack.At(0), "") }

func writeCSV(w *writing) {
	l, separator := w.pack.At(0), ","
	if extension(w.path) == ".tsv" {
		separator = "\t"
	}
	line := bytes.Repeat([]byte(separator), 2*l.Cols())
	line[len(line)-1] = '\n'
	for r := range l.Rows() {
		for c, t := range []byte(l.Row(r)) {
			line[2*c] = t
		}
		w.Write(line)
	}
}

func checkRoomNotation(a *audit) {
	if isRoomNotation(a.level) {
		cells, _ := a.find(roomStart, roomEnd)
		a.add(DropsDetails, cells, "With no exit and no other letters, doors S and E will open as the start and the exit unless you choose doors.")
	}
}
