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
func (e *Editor) Copy() string {
	l, area := e.committed(), e.place.selection
	if area.Empty() {
		area = l.Bounds()
	}
	e.copied = copied{fileio.ClipboardText(l, area), subgrid(l, area).WithInfo(level.Info{})}
	return e.copied.text
}

// Cut copies the selection and clears it.
func (e *Editor) Cut() string {
	text := e.Copy()
	e.clear("Cut", e.place.selection)
	return text
}

// HasCopied reports whether text is what was last copied in this editor.
func (e *Editor) HasCopied(text string) bool {
	// Some systems change the line ends on the way.
	return e.copied.piece != nil && strings.ReplaceAll(text, "\r\n", "\n") == e.copied.text
}

// readPiece reads the clipboard, or tells the host why not and returns nil.
func (e *Editor) readPiece(text string) *level.Level {
	if e.HasCopied(text) {
		return e.copied.piece
	}
	piece, err := fileio.ParseClipboard(text)
	if err != nil {
		e.host.Refused(err)
	}
	return piece
}

// Paste puts the clipboard's grid down at the selection or else the pointer or the cursor, selected
// and ready to be moved. A maze from elsewhere gives a blank level its own size.
// Moves from the shared game are replayed instead.
func (e *Editor) Paste(text string) {
	wasMoves := e.Replay(text)
	if wasMoves {
		return
	}
	piece := e.readPiece(text)
	if piece != nil {
		e.PastePiece(piece)
	}
}

// PastePiece is [Editor.Paste] for a grid that has been read.
func (e *Editor) PastePiece(piece *level.Level) {
	l := e.committed()
	if piece != e.copied.piece && Blank(l) && e.place.selection.Empty() {
		e.Apply("Paste", piece.WithInfo(l.Info()))
		return
	}
	at := e.target().Min
	if pointed, ok := e.Pointed(); ok && !e.place.selection.Contains(pointed) {
		at = pointed
	}
	e.tool = Select
	e.land("Paste", floating{under: l, piece: piece, turn: unmoved}.moved(at))
}

// PasteAsLevel adds the clipboard's grid to the pack as a level of its own.
func (e *Editor) PasteAsLevel(text string) {
	piece := e.readPiece(text)
	if piece != nil {
		e.AddLevels("Paste as new level", piece)
	}
}
