//go:build !linux

package cli

// unmapProgram does nothing here, since judges run on Linux.
func unmapProgram() {}
