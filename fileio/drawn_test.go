package fileio

import (
	"errors"
	"path/filepath"
	"strings"
	"testing"

	"mazewright/level"
)

func TestWhatIsDrawnOnAProjectIsKeptInItsLegend(t *testing.T) {
	dir, text := t.TempDir(), wallRow("Player")
	path := put(t, dir, "maps/game.ldtk", text)
	put(t, dir, LegendFile, `{"format": "mazewright-legend", "version": 1, "legend": {"type:Rock": "wall"}} // mine`)
	save := func(edit func(*level.Level) *level.Level) error {
		return updateMap(path, ReadOptions{}, level.Single(edit(mustReadFile(t, path, ReadOptions{}).Pack.At(0))), "")
	}
	want := func(err error, rules, entries string) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		for _, options := range []ReadOptions{{}, {World: true}} {
			if got := rulesOf(mustReadFile(t, path, options).Pack.At(0)); got != rules {
				t.Errorf("with %+v it reads as %q, want %q", options, got, rules)
			}
		}
		if got := mustFindLegend(t, dir).Legend.String(); got != "type:Rock=wall"+entries || contents(t, path) != text {
			t.Errorf("the legend is %s, want also %s", got, entries)
		}
	}
	want(save(func(l *level.Level) *level.Level { return painted(l, 1, 2, '@', 1, 4, '*') }),
		"2:starts | 4:wins", ",cell:maps/game.ldtk#A:1,2=start,cell:maps/game.ldtk#A:1,4=exit")
	wantNote(t, mustReadFile(t, path, ReadOptions{}), "The legend changes 2 cells")
	if written := contents(t, filepath.Join(dir, LegendFile)); !strings.Contains(written, `"version": 2`) || !strings.Contains(written, "// mine") {
		t.Errorf("the legend is\n%s", written)
	}
	want(save(func(l *level.Level) *level.Level {
		l, _ = l.Adopt(level.Ice)
		ice, _ := l.TileLike(level.Ice)
		l, _ = painted(l, 1, 1, '@', 1, 3, int(ice), 1, 4, '#').WithMarks(level.Crate, []level.Cell{{Col: 1}})
		return l
	}), "1:starts | 3:slides | crate 2", ",cell:maps/game.ldtk#A:1,2=crate,cell:maps/game.ldtk#A:1,3=ice")

	before := contents(t, filepath.Join(dir, LegendFile))
	for part, edit := range map[string]func(*level.Level) *level.Level{
		"change of stairs": func(l *level.Level) *level.Level {
			l, _ = painted(l, 1, 4, '*').WithMarks(level.Stairs, []level.Cell{{}, {Col: 1}})
			return l
		},
		"read-only": func(l *level.Level) *level.Level { return painted(l, 1, 4, '*').WithInfo(level.Info{Name: "B"}) },
	} {
		if err := save(edit); !errors.Is(wantError(t, err, part), ErrCannotUpdate) || contents(t, filepath.Join(dir, LegendFile)) != before {
			t.Errorf("after %v the legend has changed", err)
		}
	}
}

func TestADrawnCellThatFitsNoLongerIsADoubt(t *testing.T) {
	for entry, want := range map[string]string{
		`"cell:game.ldtk#A:2,1": "exit"`:      "outside its map",
		`"cell:./game.ldtk#Old:1,1": "exit"`:  "names no level",
		`"cell:game.ldtk#A:1,3": "portal"`:    "needs an object",
		`"cell:other.ldtk#A:1,3": "exit"`:     "several starts",
		`"cell:.\\game.ldtk#A:1, 3": "start"`: "",
	} {
		dir := t.TempDir()
		put(t, dir, LegendFile, `{"format": "mazewright-legend", "version": 2, "legend": {`+entry+`}}`)
		if result := mustReadFile(t, put(t, dir, "game.ldtk", wallRow("Player", "Player")), ReadOptions{}); want != "" {
			wantMapDoubt(t, result, want)
		} else if wantRows(t, result, "..@#"); len(result.Doubts) > 0 {
			t.Errorf("a drawn start leaves %v", result.Doubts)
		}
	}
}

func TestADrawnStartEndsTheGuessingAtOne(t *testing.T) {
	dir := t.TempDir()
	put(t, dir, LegendFile, `{"format": "mazewright-legend", "version": 2, "legend": {"cell:game.ldtk#A:1,2": "start", "other": "nothing"}}`)
	result := mustReadFile(t, put(t, dir, "game.ldtk", wallRow("Entrance")), ReadOptions{})
	if wantRows(t, result, ".@.#"); len(result.Doubts) > 0 {
		t.Errorf("the doubts are %v", result.Doubts)
	}
}

func TestDrawingOnAWorldKeepsTheStartsOfItsOtherLevels(t *testing.T) {
	dir := t.TempDir()
	const starts = `"cell:a.tmx:1,1": "start", "cell:b.tmx:1,2": "start"`
	put(t, dir, LegendFile, `{"format": "mazewright-legend", "version": 2, "legend": {`+starts+`}}`)
	put(t, dir, "a.tmx", row())
	put(t, dir, "b.tmx", row())
	options := ReadOptions{World: true}
	world := mustReadFile(t, dir, options)
	if !wantMapDoubt(t, world, "second start").OfStart {
		t.Error("--start would not settle it")
	}
	if err := updateMap(dir, options, level.Single(painted(world.Pack.At(0), 1, 3, '*')), ""); err != nil {
		t.Fatal(err)
	}
	wantRows(t, mustReadFile(t, filepath.Join(dir, "a.tmx"), ReadOptions{}), "@.*..#")
	wantRows(t, mustReadFile(t, filepath.Join(dir, "b.tmx"), ReadOptions{}), ".@...#")
}
