package cli

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"mazewright/internal/testing/leveltest"
	"mazewright/internal/testing/tooltest"
)

func writeFile(t *testing.T, path, text string) {
	t.Helper()
	os.MkdirAll(filepath.Dir(path), 0o777) // the write reports its failure
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
}

func TestInitInstallsTheExtensionWhereTheProjectSaysAndKeepsItsSettings(t *testing.T) {
	inWorld(t, map[string]string{"game.tiled-project": `{"extensionsPath": "tools/tiled"}`, "maps/a.tmx": leveltest.WorldMap("../tiles.tsx", []string{"@#"})})
	const settings, script = "tools/tiled/mazewright/settings.json", "tools/tiled/mazewright/mazewright.js"
	install := func(want int) {
		t.Helper()
		if status, _, stderr := run("init", "maps", "--tiled"); status != want {
			t.Fatalf("status %d: %s", status, stderr)
		}
	}
	install(0)
	if text, _ := os.ReadFile(settings); !strings.Contains(string(text), `"maps": "../../../maps"`) {
		t.Errorf("the settings are %s", text)
	}
	writeFile(t, settings, "mine")
	writeFile(t, script, "old")
	install(0)
	kept, _ := os.ReadFile(settings)
	if renewed, _ := os.ReadFile(script); string(kept) != "mine" || !strings.Contains(string(renewed), "assetSaved") {
		t.Errorf("the settings are %s, and the script is %.20s", kept, renewed)
	}
	writeFile(t, "game.tiled-project", `{"extensionsPath": ""}`)
	install(2)
}

// The spy is loaded before the extension. It logs each loading and each issue, and passes all on to Tiled.
const spy = `
var real = tiled, issues = [];
function note(text) {
	var before = File.exists(LOG) ? new TextFile(LOG).readAll() : "", file = new TextFile(LOG, TextFile.WriteOnly);
	file.write(before + text + "\n");
	file.commit();
}
var isFirst = !File.exists(LOG);
note("loaded");
tiled = {get activeAsset() { return real.activeAsset; }, get openAssets() { return real.openAssets; }, get mapEditor() { return real.mapEditor; }, assetSaved: real.assetSaved};
["open", "log", "registerAction", "extendMenu"].forEach(name => tiled[name] = (...args) => real[name](...args));
["error", "warn"].forEach(name => tiled[name] = (text, activated) => { note(name + " " + text); issues.push(activated); real[name](text, activated); });
`

// The designer is loaded after it. They follow the first issue, break another warp and save, and then mend the first and save.
const designer = `
var begun = !isFirst;
real.activeAssetChanged.connect(() => {
	if (begun) return;
	begun = true;
	issues[0]();
	var map = real.activeAsset, box = map.selectedArea.boundingRect, warps = map.layerAt(1).objects;
	note(["selected", FileInfo.fileName(map.fileName), box.x, box.y, box.width, box.height].join(" "));
	warps[1].setProperty("x", "9");
	real.trigger("Save");
	warps[0].setProperty("map", "a");
	real.trigger("Save");
});
if (!isFirst) note("done");
`

func TestTheExtensionInTheRealTiled(t *testing.T) {
	tooltest.Require(t, "tiled")
	program, home := tooltest.BuildCLI(t), t.TempDir()
	dir := leveltest.WorldFolder(t, map[string]string{
		"a.tmx": tmx("@.#", "Warp 1 2 map=bé x=0 y=0"), "bé.tmx": tmx("... ...", "Warp 2 3 map=gone x=0 y=0", "Warp 1 3 map=a x=0 y=0"), "c.tmx": tmx("."),
	})
	if output, err := exec.Command(program, "init", dir, "--tiled").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	log, project := filepath.Join(home, "log"), filepath.Join(dir, filepath.Base(dir)+".tiled-project")
	writeFile(t, filepath.Join(dir, "extensions", "a", "spy.js"), fmt.Sprintf("var LOG = %q;%s", log, spy))
	writeFile(t, filepath.Join(dir, "extensions", "z", "designer.js"), designer)
	writeFile(t, filepath.Join(home, "mapeditor.org", "tiled.conf"), "[Scripting]\nEnabledProjects="+project+"\n[Install]\nCheckForUpdates=false\nDisplayNews=false\n")
	// Tiled 1.8 opens the project on its command line only by way of a session.
	writeFile(t, strings.TrimSuffix(project, "project")+"session", fmt.Sprintf(`{"project": %q}`, project))
	tiled := exec.CommandContext(t.Context(), "tiled", "--new-instance", project, filepath.Join(dir, "a.tmx"))
	tiled.Env = append(os.Environ(), "QT_QPA_PLATFORM=offscreen", "LC_ALL=C.UTF-8", "HOME="+home, "XDG_CONFIG_HOME="+home, "XDG_RUNTIME_DIR="+home)
	if err := tiled.Start(); err != nil {
		t.Fatal(err)
	}
	var got []byte
	for deadline := time.Now().Add(time.Minute); !strings.HasSuffix(string(got), "done\n") && time.Now().Before(deadline); time.Sleep(50 * time.Millisecond) {
		got, _ = os.ReadFile(log)
	}
	tiled.Process.Kill()
	tiled.Wait()
	const (
		gone      = "error bé.tmx (2, 1): The warp (Warp object 1) at row 2, column 3 of bé.tmx leads to \"gone\", and there is no such map.\n"
		outside   = "error bé.tmx (2, 0): The warp (Warp object 2) at row 1, column 3 of bé.tmx leads to x 9, y 0, outside a.tmx, where x is 0 to 2 and y is 0 to 0.\n"
		unreached = "warn c.tmx (0, 0): Play cannot reach c.tmx from the start, even with every barrier open.\n"
	)
	want := "loaded\n" + gone + unreached + "selected bé.tmx 2 1 1 1\n" + outside + "loaded\n" + outside + unreached + "done\n"
	if string(got) != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}
