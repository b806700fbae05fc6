package files

import (
	"errors"
	"fmt"

	"mazewright/editor"
	"mazewright/internal/words"
	"mazewright/ui/internal/widgets"
)

// offerLostWork offers the unsaved work of editors that ended without asking.
func (f *Files) offerLostWork(asked bool) {
	go func() {
		lost, err := editor.FindLost(recoveryDir(f.Home))
		f.Post(func() {
			if err != nil {
				f.Warning.Say("Some unsaved work cannot be recovered, and was left in place: " + err.Error())
			} else if asked && len(lost) == 0 {
				f.Flash("There is no unsaved work to recover.")
			}
			f.offerNext(lost)
		})
	}()
}

func (f *Files) offerNext(lost []*editor.Lost) {
	if len(lost) == 0 {
		return
	}
	work, others := lost[0], lost[1:]
	preview := widgets.NewPicture(140, 110)
	preview.SetLevel(work.Pack.At(0))
	about := fmt.Sprintf("Mazewright ended before %s was saved. This copy has %s, and is from %s.",
		work.File.Name(), words.Count(work.Pack.Len(), "level"), work.Time.Format("15:04 on 2 January"))
	if len(others) > 0 {
		about += fmt.Sprintf("\n%s more will wait under File, Recover Unsaved Work.", words.Figure(len(others)))
	}
	sheet := &widgets.Sheet{
		Title: "Recover unsaved work?", Width: 480,
		Content: widgets.Between(preview, widgets.Margin(0, 8, widgets.NewText(widgets.Body, about)), nil),
		Answers: []widgets.Answer{
			{Label: "Later", Run: func() { f.inBackground(work.Release, func() { f.offerNext(others) }) }},
			{Label: "Discard…", Run: func() {
				widgets.Confirm(f.Win, "Discard the unsaved work?", "This is its only copy.",
					widgets.Answer{Label: "Cancel", Run: func() { f.offerNext(lost) }},
					widgets.Answer{Label: "Discard", Run: func() { f.inBackground(work.Discard, func() { f.offerNext(others) }) }})
			}},
			{Label: "Recover", Run: func() { f.restore(work, others) }},
		},
	}
	sheet.Show(f.Win)
}

func (f *Files) restore(work *editor.Lost, others []*editor.Lost) {
	// The question about present work may be cancelled, so nothing stays claimed meanwhile.
	f.inBackground(func() (err error) {
		for _, lost := range append(others, work) {
			err = errors.Join(err, lost.Release())
		}
		return err
	}, func() {
		f.afterSaving(func() {
			f.Editor.Document.Restore(work.File, work.Pack)
			f.loaded()
			// The old copy goes only once this editor has its own.
			f.inBackground(func() error {
				err := f.recovery.Flush()
				if err != nil {
					return err
				}
				return work.Discard()
			}, func() {})
		})
	})
}

// inBackground does some work on the recovery files, and then goes on whether or not it succeeded.
func (f *Files) inBackground(work func() error, then func()) {
	go func() {
		err := work()
		if err != nil {
			f.WarnLater("The recovery files cannot be changed")(err)
		}
		f.Post(then)
	}()
}
