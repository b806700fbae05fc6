//go:build !windows && !darwin

package ui

/*
#cgo pkg-config: gtk+-3.0
#include <gdk/gdk.h>
*/
import "C"

// displayWorks reports whether GTK, which the dialog library starts, has reached an X11 or Wayland display.
func displayWorks() bool { return C.gdk_display_get_default() != nil }
