package widgets

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"
)

// Progress is a bar, and a button that stops the work.
type Progress struct {
	*fyne.Container
	bar *widget.ProgressBar
}

// NewProgress returns a hidden progress bar.
func NewProgress(stop func()) *Progress {
	p := &Progress{bar: widget.NewProgressBar()}
	p.bar.TextFormatter = func() string { return "" }
	p.Container = Between(nil, Middle(Sized(0, 8, p.bar)), NewButton("Stop", stop))
	p.Hide()
	return p
}

// Set shows the bar, with done from 0 to 1, or hides it.
func (p *Progress) Set(running bool, done float64) {
	SetVisible(p.Container, running)
	if running && done != p.bar.Value {
		p.bar.SetValue(done)
	}
}
