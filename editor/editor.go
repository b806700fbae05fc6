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

// Editor holds the versions of a pack. Its parts change them, or answer questions about them.
type Editor struct {
	Document  Document
	Pointer   Pointer
	Palette   Palette
	OwnTiles  OwnTiles
	Tools     Tools
	Selection Selection
	Playtest  Playtest

	Overview Overview
	Starts   StartsAnswers
	Room     RoomAnswers
	Escape   EscapeAnswers

	host     Host
	history  history
	place    place
	analysis analysis
}

// place is where in the pack the user works. Undo returns there.
type place struct {
	index     int
	selection level.Rect
}

// New returns an editor on an untitled pack. It calls the host only after it has returned.
func New(host Host, pack level.Pack) *Editor {
	e := &Editor{host: host}
	e.Document = Document{e: e, saved: pack}
	e.Selection.e = e
	e.OwnTiles.e = e
	e.analysis.follow(e.OwnTiles.update)
	e.Tools.init(e)
	e.Playtest.init(e)
	e.Overview.init(e)
	e.Starts.init(e)
	e.Room.init(e)
	e.Escape.init(e)
	e.reset(pack)
	return e
}

// reset starts afresh on pack, ready to paint walls from the top left.
func (e *Editor) reset(pack level.Pack) {
	e.history = newHistory(pack)
	e.place, e.Pointer = place{}, Pointer{e: e}
	e.Tools.tool, e.Palette = Brush, Palette{e: e, ink: TileInk(level.Wall)}
	e.Tools.lastPainted, e.Selection.floating = nil, nil
	e.OwnTiles.update()
	e.Starts.overlay = nil
	e.Room.forgetFile()
	e.Escape.blocked = blockedCells{}
	e.settle()
}

// Close ends all background work.
func (e *Editor) Close() {
	e.analysis.close()
	e.Document.unwatch()
}

// Pack returns the pack, without any gesture that is still in progress.
func (e *Editor) Pack() level.Pack { return e.history.pack() }

// Index returns the position in the pack of the level being edited.
func (e *Editor) Index() int { return e.place.index }

// Level returns the level being edited, as the gesture in progress would leave it.
func (e *Editor) Level() *level.Level {
	if g := e.Tools.gesture; g != nil {
		return g.level
	}
	return e.committed()
}

func (e *Editor) committed() *level.Level { return e.Pack().At(e.place.index) }

// Apply replaces the level being edited with next, as one undo step with the given name.
func (e *Editor) Apply(name string, next *level.Level) {
	e.applyAt(name, next, e.place.selection)
}

// Replace is [Editor.Apply] for a level that was made elsewhere. The own tiles that were at hand stay so if there is
// room for them, and named areas are cut to the grid.
func (e *Editor) Replace(name string, next *level.Level) {
	if fuller, err := next.Adopt(e.committed().OwnTiles()...); err == nil {
		next = fuller
	}
	e.Apply(name, withAreas(next, next.AreasWithin()))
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
		pack = pack.With(after.index, e.Document.file.withObjects(pack.At(after.index)))
		e.history.push(version{name: name, pack: pack, before: e.place, after: after})
	}
	e.place = after
	return true
}

// settle drops what cannot outlive the level that it began on.
func (e *Editor) settle() {
	e.Tools.gesture, e.Tools.pending, e.Playtest.play = nil, pendingEnd{}, nil
}

// changed brings what depends on the level into line with it, and tells the host.
func (e *Editor) changed() {
	bounds := e.Level().Bounds()
	e.Pointer.cursor = clamp(e.Pointer.cursor, bounds)
	e.place.selection = e.place.selection.Intersect(bounds)
	e.analysis.update(e.Level())
	e.host.Changed()
}

func clamp(c level.Cell, within level.Rect) level.Cell {
	return level.Cell{
		Row: max(within.Min.Row, min(c.Row, within.Max.Row-1)),
		Col: max(within.Min.Col, min(c.Col, within.Max.Col-1)),
	}
}
