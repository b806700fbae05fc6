package editor

import "mazewright/level"

// historyBudget is the memory past which the oldest undo steps are dropped. One-cell edits never
// reach it; hundreds that each rewrite a level of the largest size, or its 100,000 marks, do.
const historyBudget = 2 << 30

// version is the pack as one edit left it.
type version struct {
	name          string
	pack          level.Pack
	before, after place
	bytes         int64 // held by this version and all before it, roughly
}

// history is the versions of the pack, which share their unchanged rows.
type history struct {
	versions []version
	at       int
	budget   int64
}

func newHistory(pack level.Pack) history {
	return history{versions: []version{{pack: pack}}, budget: historyBudget}
}

func (h *history) pack() level.Pack { return h.versions[h.at].pack }

func (h *history) push(v version) {
	v.bytes = h.versions[h.at].bytes + addedBytes(h.pack().At(v.before.index), v.pack.At(v.after.index))
	h.at++
	clear(h.versions[h.at:])
	h.versions = append(h.versions[:h.at], v)
	for h.at > 1 && v.bytes-h.versions[0].bytes > h.budget {
		h.versions[0] = version{}
		h.versions, h.at = h.versions[1:], h.at-1
		h.versions[0].name = ""
	}
}

// rewrite changes every level of every version, for what is true of them all and is no edit.
func (h *history) rewrite(change func(*level.Level) *level.Level) {
	changed := map[*level.Level]*level.Level{}
	for i := range h.versions {
		v := &h.versions[i]
		for n, l := range v.pack.All() {
			if changed[l] == nil {
				changed[l] = change(l)
			}
			if changed[l] != l {
				v.pack = v.pack.With(n, changed[l])
			}
		}
	}
}

// addedBytes returns the size of the rows and marks that next does not share with old.
func addedBytes(old, next *level.Level) (bytes int64) {
	for r := range next.Rows() {
		if r >= old.Rows() || old.Row(r) != next.Row(r) {
			bytes += int64(next.Cols())
		}
	}
	if !next.SameMarks(old) {
		const cellBytes = 16
		bytes += cellBytes * int64(len(markedCells(next)))
	}
	return bytes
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

// Undo takes back the gesture in progress or a first end of stairs or of a portal, or else the last edit.
func (e *Editor) Undo() {
	if h := &e.history; e.Tools.gesture == nil && !e.Tools.pending.placed && h.at > 0 {
		e.place = h.versions[h.at].before
		h.at--
		e.Palette.withdrawOffer(e.committed())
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
