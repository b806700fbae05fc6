package window

import (
	"os"
	"testing"

	"mazewright/ui/internal/uitest"
	"mazewright/ui/internal/widgets"
)

func TestAPlanOpensAtTheChosenCellSizeOverItsPicture(t *testing.T) {
	plan, err := os.ReadFile("../../../fileio/testdata/notations/plan.png")
	if err != nil {
		t.Fatal(err)
	}
	u := newUser(t)
	u.Begin(u.file("plan.png", string(plan)))
	u.sees("37 × 63 cells, each 18 pixels")
	for _, o := range uitest.Showing(u.Win) {
		if slider, ok := o.(*widgets.Slider); ok && slider.Value == 18 {
			slider.SetValue(26)
		}
	}
	u.sees("26 × 43 cells, each 26 pixels")
	if fields := uitest.All[*widgets.Field](u.Win); len(fields) > 0 {
		t.Errorf("with no symbols, the sheet offers %q", fields[0].PlaceHolder)
	}
	u.taps("Open")
	u.sees("resampled to 26 x 43")
	if l := u.Editor.Level(); l.Rows() != 26 || u.Art == nil || u.Art.Level().Bounds() != l.Bounds() {
		t.Fatalf("the level is %v, and its art %v", l.Bounds(), u.Art)
	}
	u.Begin(u.file("small.txt", "@.*\n"))
	u.sees("Read as: Text grid")
	if u.Art != nil {
		t.Error("the picture stays under the next file")
	}
}
