package editor

import (
	"fmt"
	"slices"

	"mazewright/internal/words"
	"mazewright/level"
)

// LevelName returns the name of level i, or "Level N" if it has none.
func LevelName(p level.Pack, i int) string { return words.LevelName(p.At(i).Info().Name, i) }

// ShowLevel turns to level i of the pack.
func (e *Editor) ShowLevel(i int) {
	if i == e.place.index || i < 0 || i >= e.Pack().Len() {
		return
	}
	e.settle()
	e.place, e.Pointer.cursor, e.Tools.lastPainted = place{index: i}, level.Cell{}, nil
	e.changed()
}

// AddLevels inserts levels after the one being edited, as one undo step, and turns to the first.
func (e *Editor) AddLevels(name string, levels ...*level.Level) {
	at := e.place.index + 1
	e.rearrange(name, slices.Insert(e.Pack().Levels(), at, levels...), at)
}

// DuplicateLevel inserts a copy of the level being edited.
func (e *Editor) DuplicateLevel() {
	l := e.committed()
	info := l.Info()
	if info.Name != "" {
		info.Name += " copy"
	}
	e.AddLevels("Duplicate level", l.WithInfo(info))
}

// DeleteLevel removes the level being edited, unless it is the only one.
func (e *Editor) DeleteLevel() {
	i := e.place.index
	levels := slices.Delete(e.Pack().Levels(), i, i+1)
	e.rearrange("Delete level", levels, min(i, len(levels)-1))
}

// MoveLevel moves the level being edited to position to.
func (e *Editor) MoveLevel(to int) {
	i := e.place.index
	if to < 0 || to >= e.Pack().Len() {
		return
	}
	e.rearrange("Reorder levels", slices.Insert(slices.Delete(e.Pack().Levels(), i, i+1), to, e.committed()), to)
}

func (e *Editor) rearrange(name string, levels []*level.Level, index int) {
	pack, err := level.NewPack(levels...)
	if err != nil {
		e.host.Refused(err)
		return
	}
	e.commit(name, pack, place{index: index})
}

// Describe changes the description of the level being edited, as one undo step.
func (e *Editor) Describe(name string, change func(*level.Info)) {
	l := e.committed()
	info := l.Info()
	change(&info)
	e.Apply(name, l.WithInfo(info))
}

// CanReletter reports whether c holds a door or a key.
func (e *Editor) CanReletter(c level.Cell) bool { return e.Level().At(c).Kind().Lettered }

// Reletter gives the door or key on c another letter.
func (e *Editor) Reletter(c level.Cell, letter level.Letter) {
	if l := e.committed(); l.At(c).Kind().Lettered {
		next := l.At(c).Kind().Tiles()[letter]
		e.Apply(fmt.Sprintf("Change %v to %c", l.At(c), next), l.With(c, next))
	}
}
