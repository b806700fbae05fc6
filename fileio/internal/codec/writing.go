package codec

import (
	"bufio"
	"iter"

	"mazewright/fileio/legend"
	"mazewright/level"
)

// Writing is a pack on its way into a file. Writers ignore errors, which the bufio.Writer keeps for Flush.
type Writing struct {
	*bufio.Writer
	Notation
	Path string // empty for a stream
	Pack level.Pack

	// ReadBack reads text as a file of unknown format would be.
	ReadBack func(text []byte) (*Reading, error)
}

// Notation is a format, and the legend in whose symbols it is written, if any.
type Notation struct {
	Format Format
	Legend legend.Legend
}

// SideFile is a file that belongs beside a level's own.
type SideFile struct {
	Path  string
	Write func(*bufio.Writer)
}

// Rows yields the rows of l with the tiles that the format holds. Pairs of characters respell them.
// Each row is overwritten by the next.
func (w *Writing) Rows(l *level.Level, respell string) iter.Seq[[]byte] {
	var spelling [256]byte
	holds := &w.Format.Codec().Holds
	for t := range spelling {
		spelling[t] = byte(holds.tile(l, level.Tile(t)))
		for i := 0; i < len(respell); i += 2 {
			if spelling[t] == respell[i] {
				spelling[t] = respell[i+1]
				break
			}
		}
	}
	return func(yield func([]byte) bool) {
		row := make([]byte, l.Cols(), l.Cols()+1)
		for r := range l.Rows() {
			for c, t := range []byte(l.Row(r)) {
				row[c] = spelling[t]
			}
			if !yield(row) {
				return
			}
		}
	}
}

// WriteRows writes each of [Writing.Rows] on a line.
func (w *Writing) WriteRows(l *level.Level, respell string) {
	for row := range w.Rows(l, respell) {
		w.Write(append(row, '\n'))
	}
}
