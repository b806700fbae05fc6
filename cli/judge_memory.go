package cli

import (
	"runtime"
	"runtime/debug"

	"mazewright/cli/headless"
)

// saveMemory keeps the process within the 16 MB that the judge of puzzle-rooms allows. It is called after start-up
// and again before solving, so that the peak is that of one stage and not of their sum.
func saveMemory() {
	runtime.GOMAXPROCS(1)
	debug.SetGCPercent(25)
	headless.UnmapProgram()
}
