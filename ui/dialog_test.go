//go:build !windows

package ui

import "testing"

func TestTheStartFolderIsAURLOnMacOS(t *testing.T) {
	const dir = "/Users/me/My Café #1?"
	for system, want := range map[string]string{"darwin": "file:///Users/me/My%20Caf%C3%A9%20%231%3F", "linux": dir} {
		if got := startFolder(dir, system); got != want {
			t.Errorf("%s: got %q", system, got)
		}
	}
}
