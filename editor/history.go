package editor

import "mazewright/level"

// version is the pack as one edit left it.
type version struct {
	name          string
	pack          level.Pack
	before, after place
}

// history is every version of the pack. They share unchanged rows, so it needs no limit.
type history struct {
	versions []version
	at       int
	saved    level.Pack // the zero Pack if no file holds any version
}

func newHistory(pack level.Pack) history {
	return history{versions: []version{{pack: pack}}, saved: pack}
}

func (h *history) pack() level.Pack { return h.versions[h.at].pack }

func (h *history) push(v version) {
	h.at++
	clear(h.versions[h.at:])
	h.versions = append(h.versions[:h.at], v)
}

// Modified reports whether the pack differs from what its file holds.
func (e *Editor) Modified() bool {
	return e.document.outside != nil || !e.Pack().Equal(e.history.saved)
}

// UndoName returns the name of the edit that Undo would take back, or "" if there is none.
func (e *Editor) UndoName() string { return e.history.versions[e.history.at].name }

// RedoName returns the name of the edit that Redo would make again, or "" if there is none.
func (e *Editor) RedoName() string {
	if next := e.history.at + 1; next < len(e.history.versions) {
		return e.history.versions[next].name
	}
	return ""
}

// Undo takes back the gesture in progress, or else the last edit.
func (e *Editor) Undo() {
	if h := &e.history; e.gesture == nil && h.at > 0 {
		e.place = h.versions[h.at].before
		h.at--
		e.palette.withdrawOffer(e.committed())
	}
	e.settle()
	e.changed()
}

// Redo makes the last undone edit again.
func (e *Editor) Redo() {
	e.settle()
	if h := &e.history; h.at+1 < len(h.versions) {
		h.at++
		e.place = h.versions[h.at].after
	}
	e.changed()
}
