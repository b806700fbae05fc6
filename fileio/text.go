package fileio

import (
	"bufio"
	"errors"
	"slices"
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
		r.partial = r.partial || r.Format != MazeWithKeys
		return r.takeGrid(g)
	}
	g, err := textgrid.ReadPlain(r.text, textgrid.Standard)
	if err == nil {
		err = r.takeGrid(g)
	}
	if errors.Is(err, textgrid.ErrSecondStart) || err == nil && couldBeTerrain(g.Level) {
		r.offerFormat("Moving AI map, with @ as a wall", MovingAI, readMovingAI)
	}
	return err
}

func couldBeTerrain(l *level.Level) bool {
	_, hasStart := l.Start()
	return hasStart && !has(l, level.Wall) && !has(l, level.Exit)
}

func readCSV(r *reading) error {
	separator, _ := textgrid.FindSeparator(r.text)
	g, err := textgrid.ReadSheet(r.text, separator)
	if err != nil {
		return err
	}
	r.partial = r.partial || separator != ','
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
	r.Notes, r.partial = append(r.Notes, g.Notes...), r.partial || g.Skipped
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
		r.Pack, r.partial = level.Single(withEnds(l)), true
		r.offer(r.title+", with S and E as doors", func(o *ReadOptions) { o.Ends = AsDoors })
	case starts <= 1 && (notation || !has(l, level.Exit) || r.options.Ends == AsDoors):
		r.offer(r.title+", with S and E as start and exit", func(o *ReadOptions) { o.Ends = AsEnds })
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

func writeText(w *bufio.Writer, p level.Pack) {
	writeRows(w, p.At(0), func(t level.Tile) byte { return byte(t) })
}

// writeRows writes a line for each row, with the character that spell gives each tile.
func writeRows(w *bufio.Writer, l *level.Level, spell func(level.Tile) byte) {
	var spelling [256]byte
	for t := range spelling {
		spelling[t] = spell(level.Tile(t))
	}
	line := make([]byte, l.Cols()+1)
	line[l.Cols()] = '\n'
	for r := range l.Rows() {
		for c, t := range []byte(l.Row(r)) {
			line[c] = spelling[t]
		}
		w.Write(line)
	}
}

func writeCSV(w *bufio.Writer, p level.Pack) { writeCells(w, p.At(0), ',') }
func writeTSV(w *bufio.Writer, p level.Pack) { writeCells(w, p.At(0), '\t') }

func writeCells(w *bufio.Writer, l *level.Level, separator byte) {
	line := slices.Repeat([]byte{separator}, 2*l.Cols())
	line[len(line)-1] = '\n'
	for r := range l.Rows() {
		for c, t := range []byte(l.Row(r)) {
			line[2*c] = t
		}
		w.Write(line)
	}
}

func auditGrid(a *audit) {
	a.dropMarks()
	a.dropInfo()
	if l := a.level; isRoomNotation(l) {
		a.add(DropsDetails, slices.AppendSeq(slices.Collect(l.Find(roomStart)), l.Find(roomEnd)),
			"With no exit and no other letters, doors S and E will open as the start and the exit unless you choose doors.")
	}
}
