// Package headless keeps the GUI libraries from speaking, or opening the display, when the editor's
// program runs a subcommand. It also keeps start-up small for the one subcommand that has a limit on memory.
//
// Fyne parses the locale and sqweek/dialog starts GTK while their packages initialise, before main.
// Both take their cue from the environment, so this package changes it before they run.
//
// It must import nothing but syscall. Go initialises, at each step, the package that is first by
// path among those whose imports are ready. "mazewright/..." sorts before "os", so this package
// precedes os, and with it every package that imports os or fmt.
package headless

import "syscall"

// SolvesRooms says, on Linux, that the arguments ask for `judge solve puzzle-rooms`, which has little memory.
var SolvesRooms bool

// UnmapProgram then takes the program's own code and constants out of its resident memory. The pages that are needed
// again come back from the system's cache, so what stays resident is what runs from here on, whatever the program's size.
var UnmapProgram = func() {}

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
