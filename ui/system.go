package ui

import (
	"cmp"
	"math"
	"os"
	"strconv"

	"fyne.io/fyne/v2"
	"github.com/go-gl/glfw/v3.4/glfw"
)

// keyAt returns the key that a US keyboard has in a place. GLFW numbers those by their characters.
func keyAt(place fyne.HardwareKey) fyne.KeyName {
	for _, char := range "ABCDEFGHIJKLMNOPQRSTUVWXYZ[],." {
		if glfw.GetKeyScancode(glfw.Key(char)) == place.ScanCode {
			return fyne.KeyName(char)
		}
	}
	return fyne.KeyUnknown
}

// onPointerLeft calls left whenever the pointer leaves a window that has been shown. Fyne has no such event,
// and gives its GLFW window away only as the current context.
func onPointerLeft(win fyne.Window, left func()) {
	native, ok := win.(interface{ RunWithContext(func()) })
	if !ok {
		return
	}
	native.RunWithContext(func() {
		glfw.GetCurrentContext().SetCursorEnterCallback(func(_ *glfw.Window, entered bool) {
			if !entered {
				left()
			}
		})
	})
}

// leastSize is the smallest window in which nothing is clipped.
var leastSize = fyne.NewSize(1024, 640)

// titleBar is the height to leave for the window's frame, in pixels at a scale of 1.
const titleBar = 32

// fitScreen makes the window fit on the largest screen. If leastSize would not, it lowers the scale,
// though not below 1.
func fitScreen(a fyne.App, win fyne.Window) {
	var screen fyne.Size
	for _, monitor := range glfw.GetMonitors() {
		_, _, width, height := monitor.GetWorkarea()
		screen = screen.Max(fyne.NewSize(float32(width), float32(height)))
	}
	size, scale := win.Canvas().Size(), win.Canvas().Scale()
	room := func(scale float32) fyne.Size { return fyne.NewSize(screen.Width/scale, screen.Height/scale-titleBar) }
	if screen.IsZero() || size.Min(room(scale)) == size {
		return
	}
	// Fyne rounds a scale to tenths.
	most := min(screen.Width/leastSize.Width, screen.Height/(leastSize.Height+titleBar))
	fitting := min(scale, max(1, float32(math.Floor(10*float64(most))/10)))
	if fitting < scale {
		// Fyne has no call for this, but reads the variable again when a setting changes.
		asked, _ := strconv.ParseFloat(os.Getenv("FYNE_SCALE"), 32)
		factor := cmp.Or(float32(asked), a.Settings().Scale(), 1) * fitting / scale
		_ = os.Setenv("FYNE_SCALE", strconv.FormatFloat(float64(factor), 'f', 3, 32)) // the name is valid
		a.Settings().SetTheme(a.Settings().Theme())
	}
	fyne.Do(func() {
		win.Resize(size.Min(room(fitting)))
		win.CenterOnScreen()
	})
}
