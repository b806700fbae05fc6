// Package editor is the open document: its history, tools, selection, playtest and background
// analysis, and the keeping of it on disk. It knows nothing of any window.
//
// Presses, drags and keys arrive in cell coordinates. Every method is called on the UI thread and
// returns without waiting for a solver.
package editor

import (
	"mazewright/fileio"
	"mazewright/level"
)

// Host is what an editor needs from the program around it.
type Host struct {
	Post    func(func()) // runs work on the UI thread, later; it is called from other goroutines
	Changed func()       // anything that the editor shows may now differ
	Refused func(error)  // an edit was not made, for this reason
}

// Editor holds a pack and the state of editing it.
type Editor struct {
	host    Host
	history history
	place   place
	cursor  level.Cell

	tool        Tool
	mirror      Mirror
	density     int
	palette     palette
	gesture     *gesture
	lastPainted *level.Cell // where a Shift-click's line starts
	stairs      pendingStairs
	floating    *floating
	copied      copied
	play        *Play

	pointer  pointer
	analysis analysis
	document document
}

// place is where in the pack the user works. Undo returns there.
type place struct {
	index     int
	selection level.Rect
}

// New returns an editor on an untitled pack. It calls the host only after it has returned.
func New(host Host, pack level.Pack) *Editor {
	e := &Editor{host: host}
	e.reset(pack)
	return e
}

// reset starts afresh on pack, ready to paint walls from the top left.
func (e *Editor) reset(pack level.Pack) {
	e.history = newHistory(pack)
	e.place, e.cursor, e.pointer = place{}, level.Cell{}, pointer{}
	e.tool, e.palette = Brush, palette{ink: TileInk(level.Wall)}
	e.lastPainted, e.floating = nil, nil
	e.analysis.room.forgetLevel()
	e.settle()
}

// Close ends all background work.
func (e *Editor) Close() {
	e.analysis.close()
	e.document.unwatch()
}

// Pack returns the pack, without any gesture that is still in progress.
func (e *Editor) Pack() level.Pack { return e.history.pack() }

// Index returns the position in the pack of the level being edited.
func (e *Editor) Index() int { return e.place.index }

// Level returns the level being edited, as the gesture in progress would leave it.
func (e *Editor) Level() *level.Level {
	if e.gesture != nil {
		return e.gesture.level
	}
	return e.committed()
}

func (e *Editor) committed() *level.Level { return e.Pack().At(e.place.index) }

// Cursor returns the cell that keys act on.
func (e *Editor) Cursor() level.Cell { return e.cursor }

// SetCursor moves the cursor to c, or to the nearest cell of the grid.
func (e *Editor) SetCursor(c level.Cell) {
	e.cursor = clamp(c, e.Level().Bounds())
	e.Point(e.cursor, Modifiers{})
}

// Apply replaces the level being edited with next, as one undo step with the given name.
func (e *Editor) Apply(name string, next *level.Level) {
	e.applyAt(name, next, e.place.selection)
}

func (e *Editor) applyAt(name string, next *level.Level, selection level.Rect) bool {
	return e.commit(name, e.Pack().With(e.place.index, next), place{e.place.index, selection})
}

// commit makes pack the next version, and reports whether the pack is now equal to it.
func (e *Editor) commit(name string, pack level.Pack, after place) bool {
	e.settle()
	defer e.changed()
	if err := fileio.CheckFits(pack); err != nil {
		e.host.Refused(err)
		return false
	}
	if !pack.Equal(e.Pack()) {
		e.history.push(version{name: name, pack: pack, before: e.place, after: after})
	}
	e.place = after
	return true
}

// settle drops what cannot outlive the level that it began on.
func (e *Editor) settle() { e.gesture, e.play, e.stairs = nil, nil, pendingStairs{} }

// changed brings what depends on the level into line with it, and tells the host.
func (e *Editor) changed() {
	bounds := e.Level().Bounds()
	e.cursor = clamp(e.cursor, bounds)
	e.place.selection = e.place.selection.Intersect(bounds)
	e.analyse()
	e.host.Changed()
}

func clamp(c level.Cell, within level.Rect) level.Cell {
	return level.Cell{
		Row: max(within.Min.Row, min(c.Row, within.Max.Row-1)),
		Col: max(within.Min.Col, min(c.Col, within.Max.Col-1)),
	}
}
