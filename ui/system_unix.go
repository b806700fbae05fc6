//go:build !windows && !darwin

package ui

/*
#cgo pkg-config: gtk+-3.0
#include <gdk/gdk.h>
*/
import "C"

import (
	"github.com/go-gl/glfw/v3.4/glfw"

	"mazewright/internal/version"
)

// On Wayland, libdecor's GTK plugin would run GTK's event loop on the UI thread while a file dialog runs it
// on another. Without libdecor the compositor draws the frame, and where it will not, Fyne prefers XWayland.
func init() { glfw.InitHint(glfw.WaylandLibdecor, glfw.WaylandDisableLibdecor) }

// displayWorks reports whether GTK, which the dialog library starts, has reached an X11 or Wayland display.
func displayWorks() bool { return C.gdk_display_get_default() != nil }

// setWindowClass gives the windows still to be shown the desktop entry's StartupWMClass, by which
// docks find their icon. Fyne leaves X11 to take it from the first title.
func setWindowClass() {
	glfw.WindowHintString(glfw.X11ClassName, version.Name)
	glfw.WindowHintString(glfw.X11InstanceName, version.Name)
}

func showStartError(error) {}

func explainDialogError(err error) error { return err }
