package editor

import (
	"slices"

	"mazewright/fileio"
	"mazewright/fileio/legend"
	"mazewright/level"
)

// broughtIn is the doubt about a level that has [level.Info.InDoubt]. Its answer has no entries: see [Editor.Confirm].
var broughtIn = legend.Doubt{
	Message: "What was pasted or added here may have been misread.",
	Answers: []legend.Answer{{Title: "I have checked it"}},
}

// DoubtsOf returns those about the reading of level i, and of what was brought into it.
func (e *Editor) DoubtsOf(i int) []legend.Doubt {
	if e.Pack().At(i).Info().InDoubt {
		return append(slices.Clone(e.fileDoubtsOf(i)), broughtIn)
	}
	return e.fileDoubtsOf(i)
}

// DoubtsLost returns those that a save in a format would drop. Only a map that is edited in place keeps its own.
func (e *Editor) DoubtsLost(format fileio.Format) (doubts []legend.Doubt) {
	if !e.Document.file.KeepsMap(format) {
		doubts = slices.Clone(e.Document.file.Doubts)
	}
	if slices.ContainsFunc(e.Pack().Levels(), func(l *level.Level) bool { return l.Info().InDoubt }) {
		doubts = append(doubts, broughtIn)
	}
	return doubts
}

// Confirm ends the doubt about what was brought into the level being edited.
func (e *Editor) Confirm() { e.Apply("Confirm the reading", e.committed().Doubted(false)) }

// AcceptReadings ends the doubts about what was brought into any level.
func (e *Editor) AcceptReadings() { e.commit("Confirm the reading", undoubted(e.Pack()), e.place) }

// Levels returns those that were read, to be brought into another pack. Each that has doubts stays in doubt there.
func (o *Opened) Levels() (levels []*level.Level) {
	for i, l := range o.Pack.All() {
		levels = append(levels, l.Doubted(len(legend.DoubtsOf(o.Doubts, i)) > 0))
	}
	return levels
}

// undoubted returns pack as a file holds it.
func undoubted(pack level.Pack) level.Pack {
	for i, l := range pack.All() {
		if l.Info().InDoubt {
			pack = pack.With(i, l.Doubted(false))
		}
	}
	return pack
}

// fileDoubtsOf gives each level all of the file's, without their cells, once levels have come, gone or moved,
// since nothing then tells which is which.
func (e *Editor) fileDoubtsOf(i int) []legend.Doubt {
	doubts, saved := e.Document.file.Doubts, e.Document.saved
	if len(doubts) == 0 {
		return nil
	}
	inPlace := saved.Len() == e.Pack().Len()
	for k, l := range saved.All() {
		inPlace = inPlace && (k == i || l != e.Pack().At(i))
	}
	if inPlace || e.Pack().Len() == 1 && saved.Len() == 0 {
		return legend.DoubtsOf(doubts, i)
	}
	doubts = slices.Clone(doubts)
	for k := range doubts {
		doubts[k].Cells = nil
	}
	return doubts
}

// InDoubt reports whether nothing about the level being edited can count as proved.
func (e *Editor) InDoubt() bool { return len(e.DoubtsOf(e.Index())) > 0 }

// Settle reads the file again with an answer to a doubt, and then calls done. A map's answer goes into its project's
// legend, whose path done is given. Tiles that were drawn since the last save stay. If the levels come out
// otherwise and there are other edits, that is an [OutsideChange].
func (d *Document) Settle(answer legend.Answer, done func(legendPath string, err error)) {
	d.onDisk(func(known Document) func() {
		opened, legendPath, err := reopen(known.file, answer.Entries)
		return func() {
			switch {
			case err != nil || known.serial != d.serial:
			case opened.File.Digest == known.file.Digest && opened.Pack.Equal(d.saved):
				d.adopt(opened.File, d.saved)
			case !d.reloadKeepingTiles(opened):
				d.hold(&OutsideChange{Opened: opened, ByAnswer: true}, opened.File.Digest+opened.File.stamp)
			}
			done(legendPath, err)
		}
	})
}

func reopen(file File, entries legend.Legend) (_ *Opened, legendPath string, err error) {
	// Reading comes first, so that an answer with which the file cannot be read is not saved.
	options := file.Options
	options.Legend = options.Legend.With(entries...)
	opened, err := Open(file.Path, options)
	if err != nil || file.Map == nil {
		return opened, "", err
	}
	if legendPath, err = moveToLegend(file.Path, &options); err != nil {
		return nil, "", err
	}
	opened, err = Open(file.Path, options)
	return opened, legendPath, err
}

// moveToLegend saves the meanings of options in a map's legend, and takes them out of options so that later changes
// to the legend count. A legend without those chosen in Read As, such as the walls, would read as another level.
func moveToLegend(path string, options *fileio.ReadOptions) (legendPath string, err error) {
	saved, err := fileio.FindLegend(path)
	if err != nil {
		return "", err
	}
	saved.Legend, options.Legend = saved.Legend.With(options.Legend...), nil
	return saved.Path, saved.Save()
}

// reloadKeepingTiles takes a new reading over as an undo step, if the only edits are tiles and they fit it.
func (d *Document) reloadKeepingTiles(opened *Opened) bool {
	pack := opened.Pack
	if d.e.Tools.gesture != nil || pack.Len() != d.saved.Len() || pack.Len() != d.e.Pack().Len() {
		return false
	}
	for i, edited := range d.e.Pack().All() {
		l, ok := redrawn(pack.At(i), d.saved.At(i), edited)
		if !ok {
			return false
		}
		pack = pack.With(i, l)
	}
	if !d.e.commit("Reload", pack, d.e.place) {
		return false
	}
	d.adopt(opened.File, opened.Pack)
	return true
}

// redrawn returns l with the tiles in which edited differs from saved. It fails if they differ in more than tiles.
func redrawn(l, saved, edited *level.Level) (_ *level.Level, ok bool) {
	if l.Bounds() != saved.Bounds() || edited.Bounds() != saved.Bounds() || !edited.SameMarks(saved) || !edited.WithInfo(saved.Info()).Equal(edited) {
		return nil, false
	}
	for c := range l.Bounds().Cells() {
		if ink := InkOf(edited, edited.At(c)); !ink.Is(InkOf(saved, saved.At(c))) {
			host, tile, err := ink.On(l)
			if err != nil {
				return nil, false
			}
			l = host.With(c, tile)
		}
	}
	return l, true
}
