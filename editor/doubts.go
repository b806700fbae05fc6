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

// Confirm ends the doubt about what was brought into the level being edited.
func (e *Editor) Confirm() { e.Apply("Confirm the reading", e.committed().Doubted(false)) }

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
// legend, whose path done is given. If the levels come out otherwise and there are edits, that is an [OutsideChange].
func (d *Document) Settle(answer legend.Answer, done func(legendPath string, err error)) {
	d.onDisk(func(known Document) func() {
		opened, legendPath, err := reopen(known.file, answer.Entries)
		return func() {
			switch {
			case err != nil || known.serial != d.serial:
			case opened.File.Digest == known.file.Digest && opened.Pack.Equal(d.saved):
				d.adopt(opened.File, d.saved)
			default:
				d.hold(&OutsideChange{Opened: opened}, opened.File.Digest+opened.File.stamp)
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
	saved, err := fileio.FindLegend(file.Path)
	if err == nil {
		saved.Legend = saved.Legend.With(entries...)
		err = saved.Save()
	}
	if err != nil {
		return nil, "", err
	}
	// Later changes to the legend must count.
	options.Legend = slices.DeleteFunc(options.Legend, func(e legend.Entry) bool { return slices.Contains(entries, e) })
	opened, err = Open(file.Path, options)
	return opened, saved.Path, err
}
