// Package headless keeps the GUI libraries from speaking, or opening the display, when the editor's
// program runs a subcommand.
//
// Fyne parses the locale and sqweek/dialog starts GTK while their packages initialise, before main.
// Both take their cue from the environment, so this package changes it before they run.
//
// It must import nothing but syscall. Go initialises, at each step, the package that is first by
// path among those whose imports are ready. "mazewright/..." sorts before "os", so this package
// precedes os, and with it every package that imports os or fmt.
package headless

import "syscall"

type variable struct {
	name, value string
	isSet       bool
}

var replaced []variable

func replace(name, value string) {
	old, isSet := syscall.Getenv(name)
	replaced = append(replaced, variable{name, old, isSet})
	syscall.Setenv(name, value)
}

// Restore puts the user's environment back, for the programs that a subcommand starts.
func Restore() {
	for _, v := range replaced {
		if v.isSet {
			syscall.Setenv(v.name, v.value)
		} else {
			syscall.Unsetenv(v.name)
		}
	}
	replaced = nil
}
