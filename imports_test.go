package main

import (
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
)

const module = "mazewright"

var (
	guiLibraries = []string{"fyne.io", "github.com/sqweek/dialog", "github.com/go-gl"}
	testHelpers  = []string{"internal/testing", "ui/internal/uitest"}
	solvers      = []string{"solver/keys", "solver/room", "solver/escape"}
)

// floors lists the top-level folders from the bottom up. A package may import its own folder and the floors below.
var floors = [][]string{
	{"level", "icons"},
	{"internal"},
	{"fileio"},
	{"solver", "examples"},
	{"render", "generate"},
	{"judge"},
	{"export"},
	{"editor"},
	{"ui", "cli"},
	{module, "cmd", "scripts"},
}

func TestImportsPointOneWay(t *testing.T) {
	for _, line := range goList(t, nil, "-f", `{{.ImportPath}} {{join .Imports " "}}`, "./...") {
		fields := strings.Fields(line)
		for _, imported := range fields[1:] {
			if rule := brokenRule(fields[0], imported); rule != "" {
				t.Errorf("%s imports %s, but %s", fields[0], imported, rule)
			}
		}
	}
}

func TestImportRulesCatchBreaches(t *testing.T) {
	for _, breach := range [][2]string{
		{"level", "mazewright/solver/outcome"},
		{"solver/keys", "mazewright/solver/room"},
		{"solver/escape/internal/flow", "mazewright/solver/keys"},
		{"solver/room", "mazewright/fileio"},
		{"fileio", "mazewright/solver/escape"},
		{"editor", "fyne.io/fyne/v2"},
		{"cli", "mazewright/ui"},
		{"render", "mazewright/editor"},
		{"internal/grid", "mazewright/solver/outcome"},
		{"cli", "mazewright/internal/testing/leveltest"},
		{"fileio", "mazewright/render"},
		{"newfolder", "mazewright/level"},
	} {
		if brokenRule(module+"/"+breach[0], breach[1]) == "" {
			t.Errorf("%s may import %s", breach[0], breach[1])
		}
	}
}

// brokenRule returns the rule that forbids an import, or "".
func brokenRule(importer, imported string) string {
	importer = strings.TrimPrefix(importer, module+"/")
	folder, _, _ := strings.Cut(importer, "/")
	imported, isOurs := strings.CutPrefix(imported, module+"/")
	importedFolder, _, _ := strings.Cut(imported, "/")
	switch {
	case !isOurs && folder != "ui" && holder(guiLibraries, imported) != "":
		return "only ui may import a GUI library"
	case !isOurs, imported == "internal/words": // it imports nothing of ours
		return ""
	case folder == "solver" && importedFolder == "fileio":
		return "solvers know no file formats"
	case holder(testHelpers, imported) != "" && holder(testHelpers, importer) == "":
		return "only tests may import their helpers"
	case holder(solvers, importer) != "" && !slices.Contains([]string{"", holder(solvers, importer)}, holder(solvers, imported)):
		return "the three solvers never import each other"
	case importedFolder != folder && floorOf(importedFolder) >= floorOf(folder):
		return folder + " may import only the floors below it"
	}
	return ""
}

// floorOf returns the index of a top-level folder in floors, or -1.
func floorOf(folder string) int {
	return slices.IndexFunc(floors, func(floor []string) bool { return slices.Contains(floor, folder) })
}

// holder returns the one of folders that is path or holds it, or "".
func holder(folders []string, path string) string {
	for _, folder := range folders {
		if strings.HasPrefix(path+"/", folder+"/") {
			return folder
		}
	}
	return ""
}

func TestConsoleProgramLinksNoGUILibraryAndNeedsNoCgo(t *testing.T) {
	for _, system := range []string{"linux", "darwin", "windows"} {
		env := []string{"CGO_ENABLED=0", "GOOS=" + system}
		linked := goList(t, env, "-deps", "./cmd/mazewright-cli")
		if !slices.Contains(linked, module+"/cli") {
			t.Fatalf("go list gave %v", linked)
		}
		for _, path := range linked {
			if holder(guiLibraries, path) != "" || path == "testing" {
				t.Errorf("on %s, mazewright-cli links %s", system, path)
			}
		}
	}
}

func TestHeadlessImportsOnlySyscall(t *testing.T) {
	imports := goList(t, []string{"GOOS=linux"}, "-f", `{{join .Imports "\n"}}`, "./cli/headless")
	if !slices.Equal(imports, []string{"syscall"}) {
		t.Errorf("it imports %v, and so may initialise after the GUI libraries", imports)
	}
}

func goList(t *testing.T, env []string, args ...string) []string {
	t.Helper()
	var stderr strings.Builder
	cmd := exec.Command("go", append([]string{"list"}, args...)...)
	cmd.Env, cmd.Stderr = append(os.Environ(), env...), &stderr
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%v: %v\n%s", cmd, err, &stderr)
	}
	return strings.Split(strings.TrimSpace(string(out)), "\n")
}
