//go:build linux

package ui

import (
	"fmt"
	"image"
	"testing"

	"mazewright/internal/testing/tooltest"
)

func TestKeysWorkOnOtherLayouts(t *testing.T) {
	// Keys are given by their places, as X key codes.
	const (
		shift, altGr, ctrl   = "50", "108", "37"
		five, seven, nine    = "14", "16", "18"
		usC, usE, usK, enter = "54", "26", "45", "36"
		usBracket            = "35"
	)
	for layout, c := range map[string]struct{ keys, want string }{
		"ru": {usK + " " + enter + " Right " + usBracket + " " + enter + " Right " + usE + " " + enter, "!B."},
		"de": {altGr + "+" + nine + " " + enter, "B.#"},
		"fr": {shift + "+" + five + " " + enter + " Right " + seven + " " + enter, "*A#"},
	} {
		t.Run(layout, func(t *testing.T) {
			d := newDesktop(t)
			tooltest.Require(t, "setxkbmap")
			// The first key brings in xdotool's keyboard, with the layout that the server began with.
			d.keys(shift)
			d.output("setxkbmap", layout)
			e := d.launch("keys.txt", d.write("keys.txt", "..#\n"))
			e.findGrid(1, 3)
			e.keys(c.keys)
			e.until("the level is "+c.want, func() bool {
				e.keys(ctrl + "+" + usC)
				return e.output("xclip", "-out", "-selection", "clipboard") == c.want+"\n"
			})
		})
	}
}

func TestTheWindowFitsASmallScreenAtAScaleOfTwo(t *testing.T) {
	d := newDesktopOfSize(t, "1440x900")
	d.env = append(d.env, "FYNE_SCALE=2")
	e := d.launch("fit.txt", d.write("fit.txt", "...\n"))
	e.until("the window is on the screen", func() bool {
		var id, x, y, width, height int
		_, err := fmt.Sscanf(e.xdotool("getwindowgeometry", "--shell", e.window), "WINDOW=%d\nX=%d\nY=%d\nWIDTH=%d\nHEIGHT=%d", &id, &x, &y, &width, &height)
		return err == nil && x >= 0 && y >= 0 && x+width <= 1440+2 && y+height <= 900+titleBar && height < 900 && width > 1300
	})
	e.click(middle(e.findGrid(1, 3).cell(1, 2)))
	e.shows(".#.")
}

func TestTheFirstTooltipShowsWithoutAnotherRepaint(t *testing.T) {
	d := newDesktop(t)
	e := d.launch("tip.txt", d.write("tip.txt", "...\n"))
	e.findGrid(1, 3)
	before := countOf(e.screenshot(e.window), e.colors.Ink)
	e.point(image.Pt(108, 110)) // the palette's floor
	e.until("a tooltip shows", func() bool { return countOf(e.screenshot(e.window), e.colors.Ink) > before+1000 })
}
