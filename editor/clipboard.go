package editor

import (
	"strings"

	"mazewright/fileio"
	"mazewright/level"
)

// copied is the last piece that was copied in this editor.
type copied struct {
	text      string
	piece     *level.Level
	doubtedIn int // the serial of the document, if its reading was in doubt; otherwise -1
}

// Copy returns the selection, or else the whole level, as text for the clipboard. That is its plain rows if they
// read back as the piece, and otherwise a native file of it. Only the name and the private notes stay behind.
func (s *Selection) Copy() string {
	l, area := s.e.committed(), s.e.place.selection
	info := level.Info{Areas: areasInside(l, area)}
	if area.Empty() {
		area, info = l.Bounds(), l.Info()
		info.Name, info.Notes, info.InDoubt = "", "", false
	}
	piece := subgrid(l, area).WithInfo(info)
	text := fileio.ClipboardText(piece, piece.Bounds())
	if back, err := fileio.Read(strings.NewReader(text), "", fileio.ReadOptions{}); err != nil || !back.Pack.Equal(level.Single(piece)) {
		var native strings.Builder
		_ = fileio.Write(&native, level.Single(piece), fileio.Native) // it is part of a pack that fits a file
		text = native.String()
	}
	s.copied = copied{text, piece.Doubted(l.Info().InDoubt), -1}
	if s.e.InDoubt() {
		s.copied.doubtedIn = s.e.Document.serial
	}
	return text
}

// Cut copies the selection and clears it, of the named areas inside it too.
func (s *Selection) Cut() string {
	text := s.Copy()
	cut := s.e.place.selection
	s.clear("Cut", moveAreas(s.e.committed(), func(r level.Rect) level.Rect {
		if encloses(cut, r) {
			return level.Rect{}
		}
		return r
	}), cut)
	return text
}

// Copied returns the piece if text is what was last copied in this editor, and otherwise nil.
func (s *Selection) Copied(text string) *level.Level {
	// Some systems change the line ends on the way.
	if strings.ReplaceAll(text, "\r\n", "\n") != s.copied.text {
		return nil
	}
	if c := &s.copied; c.piece != nil && c.doubtedIn >= 0 && c.doubtedIn != s.e.Document.serial { // its file's doubts are gone
		c.piece = c.piece.Doubted(true)
	}
	return s.copied.piece
}

// Paste puts a piece down at the selection or else the pointer or the cursor, selected and ready to be moved.
// One from elsewhere gives a blank level its own size and, unless that has one, its description.
func (s *Selection) Paste(piece *level.Level) {
	l := s.e.committed()
	if piece != s.copied.piece && Blank(l) && s.e.place.selection.Empty() {
		info := l.Info()
		if unnamed := l.WithInfo(level.Info{Name: info.Name, Notes: info.Notes}); unnamed.Equal(l) {
			info = piece.Info()
			info.Name, info.Notes = l.Info().Name, l.Info().Notes
		}
		s.e.Replace("Paste", piece.WithInfo(info).Doubted(piece.Info().InDoubt))
		return
	}
	if piece.Info().InDoubt {
		l = l.Doubted(true)
	}
	at := s.target().Min
	if pointed, ok := s.e.Pointer.Cell(); ok && !s.e.place.selection.Contains(pointed) {
		at = pointed
	}
	s.e.Tools.tool = Select
	s.land("Paste", floating{under: l, piece: piece, turn: unmoved}.moved(at))
}
