//go:build linux

package scripts_test

import (
	"os/exec"
	"strings"
	"testing"
)

func TestNoticesCoverWhatEachProgramLinks(t *testing.T) {
	const fyneFont = "theme/font/LICENSE_Inter.txt"
	for program, hasWindow := range map[string]bool{".": true, "./cmd/mazewright-cli": false} {
		out, err := exec.Command("./notices.sh", program).CombinedOutput()
		if err != nil {
			t.Fatalf("%v\n%s", err, out[max(len(out)-500, 0):])
		}
		for _, want := range []string{"======== Go ", "======== github.com/spf13/cobra@", "Apache License", "Bigelow & Holmes"} {
			if !strings.Contains(string(out), want) {
				t.Errorf("the notices of %s lack %q", program, want)
			}
		}
		if strings.Contains(string(out), fyneFont) != hasWindow || strings.Contains(string(out), "testdata/") {
			t.Errorf("the notices of %s are not those of what it links", program)
		}
	}
}
