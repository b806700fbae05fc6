package cli

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"mazewright/internal/testing/leveltest"
)

// TestMain puts both programs on the PATH. In place of a window, mazewright prints the file that it would open.
func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){
		"mazewright-cli": func() { os.Exit(Main(os.Args[1:], nil)) },
		"mazewright": func() {
			os.Exit(Main(os.Args[1:], func(file string) error {
				_, err := fmt.Printf("editor %q\n", file)
				return err
			}))
		},
	})
}

func scriptParams(folder string) testscript.Params {
	return testscript.Params{
		Dir:                 filepath.Join("testdata", folder),
		RequireExplicitExec: true,
		Cmds:                map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "json": printsJSON},
	}
}

func TestScripts(t *testing.T) {
	params := scriptParams("script")
	params.UpdateScripts = os.Getenv("MAZEWRIGHT_UPDATE_SCRIPTS") == "1"
	params.Setup = func(env *testscript.Env) error {
		env.Setenv("ROOT", leveltest.Root())
		return nil
	}
	testscript.Run(t, params)
}

// exits is exec with an exact exit status: exits STATUS PROGRAM ARGUMENT...
func exits(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) < 2 {
		ts.Fatalf("usage: exits STATUS PROGRAM ARGUMENT...")
	}
	got := 0
	err := ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		got = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(got) != args[0] {
		ts.Fatalf("exit status %d, want %s", got, args[0])
	}
}
