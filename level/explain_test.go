package level

import "testing"

func TestExplainCallsItemsAfterTheirTiles(t *testing.T) {
	cases := [][3]string{
		{"Red key", "gives red", "Picked up on entry. Opens the Red lock."},
		{"Red lock", "spends red; once", "Entering costs a Red key. Once entered, it stays open."},
		{"Switch", "toggles s", "Each entry turns it on or off."},
		{"Spikes", "needs no s", "Shut while the Switch is on."},
		{"Plate", "presses p", "Pressed while you or a crate are on it. Opens the Gate."},
		{"Gate", "needs 2 p", "Open while 2 × Plate are pressed."},
		{"Lava", "needs boots", "A wall unless you have boots."},
	}
	l, _ := New(1, 1)
	for _, c := range cases {
		l, _ = l.Adopt(OwnTile{Name: c[0], Rule: c[1]})
	}
	for i, c := range cases {
		if got := l.Explain(l.OwnKinds()[i].Tile); got != c[2] {
			t.Errorf("%s is explained as %q, want %q", c[0], got, c[2])
		}
	}
}
