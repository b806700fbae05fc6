package fileio

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"mazewright/internal/testing/leveltest"
)

// settled dates the files of a folder back, as if nobody had just saved them.
func settled(t testing.TB, dir string) string {
	for i, path := range leveltest.Glob(t, filepath.Join(dir, "*")) {
		if err := os.Chtimes(path, time.Time{}, time.Now().Add(-time.Hour+time.Duration(i))); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func TestAWorldThatIsReadAgainIsAsIfReadAfresh(t *testing.T) {
	dir, options := settled(t, leveltest.LargeWorld(t, 5)), ReadOptions{World: true}
	tiles, _ := os.ReadFile(filepath.Join(dir, "tiles.tsx"))
	last := mustReadFile(t, dir, options)
	for _, change := range [][2]string{
		{"m1.tmx", leveltest.WorldMap("tiles.tsx", []string{"..#"}, "Warp 1 1 map=new x=0 y=0")},
		{"new.tmx", leveltest.WorldMap("tiles.tsx", []string{"*"})},
		{"tiles.tsx", strings.Replace(string(tiles), `"exit"`, `"lock"`, 1)},
		{"m2.tmx", leveltest.WorldMap("tiles.tsx", []string{".."}, "Warp 1 1 x=0 y=0")},
		{"game.tiled-project", `{"propertyTypes": [{"name": "Warp", "useAs": ["object"], "members": [{"name": "map", "type": "string", "value": "m0"}]}]}`},
		{LegendFile, strings.Replace(leveltest.WorldLegend, "{x},{y}", "{y},{x}", 1)},
	} {
		put(t, dir, change[0], change[1])
		os.Chtimes(filepath.Join(dir, change[0]), time.Time{}, time.Now().Add(-time.Minute))
		if last.Parsed == nil {
			t.Fatalf("before %s changed, nothing was kept", change[0])
		}
		again, err := Reread(dir, options, last.Parsed)
		if err != nil {
			t.Fatal(err)
		}
		fresh := mustReadFile(t, dir, options)
		if !again.Pack.Equal(fresh.Pack) || again.Pack.Equal(last.Pack) || len(again.Doubts) != len(fresh.Doubts) {
			t.Errorf("after %s changed, the world is not as a fresh reading has it", change[0])
		}
		for _, path := range fresh.Map.Files {
			if !slices.Contains(again.Map.Files, path) {
				t.Errorf("after %s changed, %s is no longer watched", change[0], path)
			}
		}
		last = again
	}
}

// BenchmarkReadWorld compares a first reading with the one that follows the save of a map.
func BenchmarkReadWorld(b *testing.B) {
	dir, options := settled(b, leveltest.LargeWorld(b, 215)), ReadOptions{World: true}
	for _, again := range []bool{false, true} {
		b.Run(fmt.Sprint("again=", again), func(b *testing.B) {
			var earlier *Parsed
			for i := 0; b.Loop(); i++ {
				os.WriteFile(filepath.Join(dir, "m1.tmx"), []byte(leveltest.WorldMap("tiles.tsx", []string{strings.Repeat(".", 1+i%2)})), 0o666)
				result, err := Reread(dir, options, earlier)
				if err != nil {
					b.Fatal(err)
				}
				if again {
					earlier = result.Parsed
				}
			}
		})
	}
}
