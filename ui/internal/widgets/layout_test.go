package widgets

import (
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"

	"mazewright/ui/internal/prefs"
)

// Before a paint, Fyne is sure to measure a column, but not to lay it out.
func TestAParagraphThatGrowsMovesWhatFollows(t *testing.T) {
	test.NewTempApp(t).Settings().SetTheme(NewTheme(prefs.LightTheme))
	first, second := NewText(Body, "One line."), NewText(Body, "The next.")
	column := Column(6, first, second)
	column.Resize(fyne.NewSize(200, 400))
	before := second.Position().Y
	first.Set(strings.Repeat("Many lines. ", 10))
	column.MinSize()
	if y := second.Position().Y; y <= before || y < first.MinSize().Height {
		t.Errorf("the next paragraph is at %v, under one %v high", y, first.MinSize().Height)
	}
}
