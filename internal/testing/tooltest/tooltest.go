// Package tooltest lets tests depend on programs that a machine may lack, and builds and measures
// programs for benchmarks.
package tooltest

import (
	"os"
	"os/exec"
	"testing"
)

// Require skips the test unless all the programs are on the PATH. With MAZEWRIGHT_REQUIRE_TOOLS=1,
// which make test sets after installing them, it fails the test instead.
func Require(t testing.TB, programs ...string) {
	t.Helper()
	for _, program := range programs {
		if _, err := exec.LookPath(program); err == nil {
			continue
		}
		if os.Getenv("MAZEWRIGHT_REQUIRE_TOOLS") == "1" {
			t.Fatalf("%s is not installed; add its package to scripts/install-packages.sh", program)
		}
		t.Skipf("%s is not installed; make test installs it", program)
	}
}
