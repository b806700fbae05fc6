package editor

import (
	"strings"

	"mazewright/fileio"
	"mazewright/level"
)

// copied is the last piece copied. The clipboard holds only its tiles, as plain text, so its marks
// come from here if the same text is pasted.
type copied struct {
	text  string
	piece *level.Level
}

// Copy returns the selection, or else the whole level, as text for the clipboard.
func (s *Selection) Copy() string {
	l, area := s.e.committed(), s.e.place.selection
	if area.Empty() {
		area = l.Bounds()
	}
	s.copied = copied{fileio.ClipboardText(l, area), subgrid(l, area).WithInfo(level.Info{})}
	return s.copied.text
}

// Cut copies the selection and clears it.
func (s *Selection) Cut() string {
	text := s.Copy()
	s.clear("Cut", s.e.place.selection)
	return text
}

// HasCopied reports whether text is what was last copied in this editor.
func (s *Selection) HasCopied(text string) bool {
	// Some systems change the line ends on the way.
	return s.copied.piece != nil && strings.ReplaceAll(text, "\r\n", "\n") == s.copied.text
}

// readPiece reads the clipboard, or tells the host why not and returns nil.
func (s *Selection) readPiece(text string) *level.Level {
	if s.HasCopied(text) {
		return s.copied.piece
	}
	piece, err := fileio.ParseClipboard(text)
	if err != nil {
		s.e.host.Refused(err)
	}
	return piece
}

// Paste puts the clipboard's grid down at the selection or else the pointer or the cursor, selected
// and ready to be moved. A maze from elsewhere gives a blank level its own size.
// Moves from the shared game are replayed instead.
func (s *Selection) Paste(text string) {
	wasMoves := s.e.Playtest.Replay(text)
	if wasMoves {
		return
	}
	piece := s.readPiece(text)
	if piece != nil {
		s.PastePiece(piece)
	}
}

// PastePiece is [Selection.Paste] for a grid that has been read.
func (s *Selection) PastePiece(piece *level.Level) {
	l := s.e.committed()
	if piece != s.copied.piece && Blank(l) && s.e.place.selection.Empty() {
		s.e.Apply("Paste", piece.WithInfo(l.Info()))
		return
	}
	at := s.target().Min
	if pointed, ok := s.e.Pointer.Cell(); ok && !s.e.place.selection.Contains(pointed) {
		at = pointed
	}
	s.e.Tools.tool = Select
	s.land("Paste", floating{under: l, piece: piece, turn: unmoved}.moved(at))
}

// PasteAsLevel adds the clipboard's grid to the pack as a level of its own.
func (s *Selection) PasteAsLevel(text string) {
	piece := s.readPiece(text)
	if piece != nil {
		s.e.AddLevels("Paste as new level", piece)
	}
}
