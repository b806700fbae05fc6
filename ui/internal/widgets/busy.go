package widgets

import (
	"context"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"
)

// Work shorter than this ends before anyone would read a sheet about it.
const busyDelay = 400 * time.Millisecond

// Busy runs work off the UI thread, and then on it the function that work returns. If that takes a
// while, a sheet says so and offers to cancel, after which the result is dropped.
func Busy(over fyne.Window, title string, work func(context.Context) (finish func())) {
	ctx, cancel := context.WithCancel(context.Background())
	sheet := &Sheet{Title: title, Answers: []Answer{{Label: "Cancel", Run: cancel}}}
	driver := fyne.CurrentApp().Driver()
	var bar *widget.ProgressBarInfinite
	timer := time.AfterFunc(busyDelay, func() {
		driver.DoFromGoroutine(func() {
			if ctx.Err() == nil {
				bar = widget.NewProgressBarInfinite()
				sheet.Content, sheet.OnClosed = Sized(0, 8, bar), bar.Stop
				sheet.Show(over)
			}
		}, false)
	})
	go func() {
		finish := work(ctx)
		timer.Stop()
		driver.DoFromGoroutine(func() {
			cancelled := ctx.Err() != nil
			cancel()
			sheet.Close()
			if !cancelled {
				finish()
			}
		}, false)
	}()
}
