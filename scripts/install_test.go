//go:build linux

// Package scripts_test runs the scripts against stand-ins for the system's programs.
package scripts_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

const allForPackaging = `echo 'installed gcc-mingw-w64-x86-64, '; echo 'installed other, git (= 1), xz-utils, zip'`

func TestInstallPackages(t *testing.T) {
	for name, c := range map[string]struct {
		standIns map[string]string
		want     []string
		fails    bool
	}{
		"nothing is missing, counting what other packages provide": {
			standIns: map[string]string{"dpkg-query": allForPackaging, "apt-get": "echo apt-get"},
		},
		"root fetches the lists and installs only what is missing": {
			standIns: map[string]string{
				"dpkg-query": `echo 'installed xz-utils, zip'; echo 'config-files git, '`, "id": "echo 0", "apt-get": `echo apt-get "$@"`,
			},
			want: []string{"apt-get update", "apt-get install", "=300 gcc-mingw-w64-x86-64 git\n"},
		},
		"a user goes through sudo": {
			standIns: map[string]string{"dpkg-query": "", "id": "echo 1000", "apt-get": "exit 1", "sudo": `echo sudo "$@"`},
			want:     []string{"sudo apt-get update", "sudo env DEBIAN_FRONTEND=noninteractive apt-get install"},
		},
		"a user without sudo is told the command": {
			standIns: map[string]string{"dpkg-query": "", "id": "echo 1000", "apt-get": "exit 1"},
			want:     []string{"As root, run: apt-get update && apt-get install gcc-mingw-w64-x86-64"}, fails: true,
		},
		"a failed install fails": {
			standIns: map[string]string{"dpkg-query": "", "id": "echo 0", "apt-get": "exit 100"},
			want:     []string{"apt-get update failed"}, fails: true,
		},
		"another system is told what to install": {
			standIns: map[string]string{"git": "", "zip": ""},
			want:     []string{"try again: x86_64-w64-mingw32-gcc xz\n"}, fails: true,
		},
	} {
		t.Run(name, func(t *testing.T) {
			cmd := exec.Command("/bin/sh", "install-packages.sh", "package")
			cmd.Env = []string{"PATH=" + pathWith(t, c.standIns)}
			out, err := cmd.CombinedOutput()
			if (err != nil) != c.fails || len(c.want) == 0 && len(out) > 0 {
				t.Errorf("%v\n%s", err, out)
			}
			for _, want := range c.want {
				if !strings.Contains(string(out), want) {
					t.Errorf("no %q in:\n%s", want, out)
				}
			}
		})
	}
}

// pathWith returns a folder that holds the stand-ins, a few harmless programs and nothing else.
func pathWith(t *testing.T, standIns map[string]string) string {
	dir := t.TempDir()
	for _, name := range []string{"awk", "env", "grep", "sed", "tr", "uname"} {
		path, err := exec.LookPath(name)
		if err == nil {
			err = os.Symlink(path, filepath.Join(dir, name))
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	for name, body := range standIns {
		if err := os.WriteFile(filepath.Join(dir, name), []byte("#!/bin/sh\n"+body+"\n"), 0o755); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}
