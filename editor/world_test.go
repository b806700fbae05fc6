package editor

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"mazewright/internal/testing/leveltest"
	"mazewright/level"
	"mazewright/solver"
)

func (d *desk) brokenWarps() []solver.Problem {
	return slices.DeleteFunc(slices.Clone(d.Overview.Problems.Value), func(p solver.Problem) bool { return p.Kind != solver.BrokenWarp })
}

// saveWarps saves a map with so many broken warps, and waits until they are listed.
func (d *desk) saveWarps(path string, broken int) {
	var warps []string
	for i := range broken {
		warps = append(warps, fmt.Sprintf("Warp 1 %d map=gone x=0 y=0", i+1))
	}
	if err := os.WriteFile(path, []byte(leveltest.WorldMap("tiles.tsx", []string{"...."}, warps...)), 0o666); err != nil {
		d.t.Fatal(err)
	}
	d.Until(d.t, "the warps are listed", func() bool { return d.Overview.Problems.Ready() && len(d.brokenWarps()) == broken })
}

func TestAWorldFollowsItsFolderAndItsWarpsFollowEdits(t *testing.T) {
	dir := leveltest.LargeWorld(t, 3)
	d := deskOnMap(t, dir)
	d.saveWarps(filepath.Join(dir, "new.tmx"), 2)
	d.saveWarps(filepath.Join(dir, "new.tmx"), 1)
	d.Selection.Insert(level.Up)
	d.Until(t, "the problems are known", func() bool { return d.Overview.Problems.Ready() })
	if got := d.Level().Address(d.brokenWarps()[0].Cells[0]); got != "new.tmx:1,1" {
		t.Errorf("after a row is put in, the warp is on %s", got)
	}
}

// BenchmarkSaveInAWorld runs from another program's save of one map to the new list of problems.
func BenchmarkSaveInAWorld(b *testing.B) {
	dir := leveltest.LargeWorld(b, 215)
	d := deskOnMap(b, dir)
	for i := 0; b.Loop(); i++ {
		d.saveWarps(filepath.Join(dir, "new.tmx"), 1+i%2)
	}
}
