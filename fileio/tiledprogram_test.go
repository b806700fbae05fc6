package fileio

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"mazewright/internal/testing/tooltest"
	"mazewright/level"
)

// tiledExport returns the command with which Tiled converts a map.
func tiledExport(t testing.TB, in, out string) *exec.Cmd {
	format := map[string]string{".tmx": "tmx", ".tmj": "json"}[filepath.Ext(out)]
	return apart(t, exec.Command("tiled", "--export-map", format, in, out))
}

// apart keeps one of Tiled's programs away from the screen and the user's own settings.
func apart(t testing.TB, cmd *exec.Cmd) *exec.Cmd {
	home := t.TempDir()
	cmd.Env = append(os.Environ(), "QT_QPA_PLATFORM=offscreen", "HOME="+home, "XDG_CONFIG_HOME="+home, "XDG_RUNTIME_DIR="+home)
	return cmd
}

func throughTiled(t *testing.T, in, out string) *Result {
	t.Helper()
	if output, err := tiledExport(t, in, out).CombinedOutput(); err != nil {
		t.Fatalf("tiled: %v\n%s", err, output)
	}
	return mustReadFile(t, out, ReadOptions{})
}

func TestOurMapsSurviveATripThroughTiled(t *testing.T) {
	tooltest.Require(t, "tiled")
	fixture := everyFeature(t)
	everyTile := fixture.At(2).WithInfo(level.Info{Properties: []level.Property{{Name: "z", Value: " "}, {Name: ""}, {Name: "mazewright.name"}}})
	for _, from := range []Format{TMX, TMJ} {
		for to, l := range map[Format]*level.Level{TMX: fixture.At(0), TMJ: everyTile} {
			if from == TMX {
				to = TMX + TMJ - to
			}
			t.Run(from.String()+" to "+to.String(), func(t *testing.T) {
				dir := t.TempDir()
				in, out := filepath.Join(dir, "in."+from.String()), filepath.Join(dir, "out."+to.String())
				if err := WriteFile(in, level.Single(l), from); err != nil {
					t.Fatal(err)
				}
				result := throughTiled(t, in, out)
				wantPack(t, result.Pack, level.Single(l))
				if result.Format != to || len(result.Notes) > 0 {
					t.Errorf("read as %v, with the notes %q", result.Format, result.Notes)
				}
				// Tiled counts the tiles itself, from the image.
				if text := strings.NewReplacer(`"`, "", ":", "=").Replace(contents(t, out)); !strings.Contains(text, "tilecount=78") {
					t.Error("Tiled did not find the tileset image")
				}
			})
		}
	}
}

func TestOwnTilesSurviveATripThroughTiled(t *testing.T) {
	tooltest.Require(t, "tiled")
	fixture := mustReadFile(t, "testdata/version3.maze", ReadOptions{}).Pack
	for i, formats := range [][2]Format{{TMX, TMJ}, {TMJ, TMX}, {TMX, TMJ}} {
		dir, from, to, want := t.TempDir(), formats[0], formats[1], level.Single(fixture.At(i/2))
		in, out := filepath.Join(dir, "in."+from.String()), filepath.Join(dir, "out."+to.String())
		if err := WriteFile(in, want, from); err != nil {
			t.Fatal(err)
		}
		result := throughTiled(t, in, out)
		wantPack(t, result.Pack, want)
		if text := strings.NewReplacer(`"`, "", ":", "=").Replace(contents(t, out)); !strings.Contains(text, "tilecount=13") || len(result.Notes)+len(result.Doubts) > 0 {
			t.Errorf("Tiled did not find the image of the own tiles, or there are the notes %q and the doubts %v", result.Notes, result.Doubts)
		}
	}
}

// Tiled keeps a layer's encoding, so this reads chunks and compressed data as Tiled itself writes them.
func TestTiledsOwnChunksAndCompression(t *testing.T) {
	tooltest.Require(t, "tiled")
	dir := t.TempDir()
	ours := filepath.Join(dir, "ours.tmx")
	if err := WriteFile(ours, sample(t, TMX), TMX); err != nil {
		t.Fatal(err)
	}
	text := contents(t, ours)
	set := text[strings.Index(text, "<tileset"):strings.Index(text, "<layer")]
	for compression, out := range map[string]string{"zlib": "zlib.tmj", "gzip": "gzip.tmx", "zstd": "zstd.tmj"} {
		layer := `<group name="g"><layer name="a" width="9" height="9"><data encoding="base64" compression="` + compression + `">` +
			`<chunk x="-17" y="-1" width="2" height="2">` + packed(t, compression, 2|0x80000000, 40, 0, 14) + `</chunk>` +
			`<chunk x="-15" y="0" width="1" height="1">` + packed(t, compression, 3) + `</chunk></data></layer></group>`
		in := put(t, dir, "in.tmx", strings.Replace(tmx(`width="9" height="9" infinite="1"`, set, layer), `="16"`, `="32"`, 2))
		wantRows(t, throughTiled(t, in, filepath.Join(dir, out)), "#a. .A*")
	}
}
