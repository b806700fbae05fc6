package window

import (
	"errors"
	"fmt"
	"path/filepath"

	"mazewright/editor"
	"mazewright/internal/base/words"
	"mazewright/ui/internal/widgets"
)

func (w *Window) recoveryDir() string { return filepath.Join(w.home, "recovery") }

// offerLostWork offers the unsaved work of editors that ended without asking.
func (w *Window) offerLostWork(asked bool) {
	go func() {
		lost, err := editor.FindLost(w.recoveryDir())
		w.post(func() {
			if err != nil {
				w.warning.show("Some unsaved work cannot be recovered, and was left in place: " + err.Error())
			} else if asked && len(lost) == 0 {
				w.status.flash("There is no unsaved work to recover.")
			}
			w.offerNext(lost)
		})
	}()
}

func (w *Window) offerNext(lost []*editor.Lost) {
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
			{Label: "Later", Run: func() { w.inBackground(work.Release, func() { w.offerNext(others) }) }},
			{Label: "Discard…", Run: func() {
				widgets.Confirm(w.win, "Discard the unsaved work?", "This is its only copy.",
					widgets.Answer{Label: "Cancel", Run: func() { w.offerNext(lost) }},
					widgets.Answer{Label: "Discard", Run: func() { w.inBackground(work.Discard, func() { w.offerNext(others) }) }})
			}},
			{Label: "Recover", Run: func() { w.restore(work, others) }},
		},
	}
	sheet.Show(w.win)
}

func (w *Window) restore(work *editor.Lost, others []*editor.Lost) {
	// The question about present work may be cancelled, so nothing stays claimed meanwhile.
	w.inBackground(func() (err error) {
		for _, lost := range append(others, work) {
			err = errors.Join(err, lost.Release())
		}
		return err
	}, func() {
		w.afterSaving(func() {
			w.editor.Restore(work.File, work.Pack)
			w.loaded()
			// The old copy goes only once this editor has its own.
			w.inBackground(func() error {
				if err := w.recovery.Flush(); err != nil {
					return err
				}
				return work.Discard()
			}, func() {})
		})
	})
}

// inBackground does some work on the recovery files, and then goes on whether or not it succeeded.
func (w *Window) inBackground(work func() error, then func()) {
	go func() {
		if err := work(); err != nil {
			w.warnLater("The recovery files cannot be changed")(err)
		}
		w.post(then)
	}()
}
