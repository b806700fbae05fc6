//go:build windows || darwin

package ui

// displayWorks is true, since these systems always have a display.
func displayWorks() bool { return true }
