package editor

import (
	"slices"

	"mazewright/fileio"
	"mazewright/fileio/legend"
)

// DoubtsOf returns those about the reading of level i. Once levels have come, gone or moved, nothing tells which
// is which, so each has all of the file's, without their cells.
func (e *Editor) DoubtsOf(i int) []legend.Doubt {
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
