package fileio

import (
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"mazewright/fileio/legend"
	"mazewright/internal/testing/leveltest"
	"mazewright/level"
)

func mustFindLegend(t *testing.T, dir string) *SavedLegend {
	t.Helper()
	saved, err := FindLegend(filepath.Join(dir, "a.txt"))
	if err != nil {
		t.Fatal(err)
	}
	return saved
}

// Every later release must read this legend whole. Never edit it; add another for a new version.
func TestLegendVersion2FixtureOpensWhole(t *testing.T) {
	const dir = "testdata/legend-version2"
	saved := mustFindLegend(t, dir)
	const want = "type:Hero=start,type:Slug=?,property:count=nothing,property:locked/false=floor,shape:thin=wall," +
		"type:Vault=needs {count} {colour}; once,type:Box=crate,value:Ground/3=ice,type:Pit=hole,type:Pad=target,type:Hatch=portal," +
		"type:Chute=portal to type:Landing,type:Road=portal to {map} at property:label/{spot}," +
		"property:act*/warp {map},{x},{y}*=portal to {map} at {x},{y},property:cond*=nothing,cell:game.ldtk#Cave:3,4=start," +
		"cell:maps/a.tmx:1,2=needs 2 gold,type:Trap={rule},type:Belt=carries {direction},other=nothing"
	order, _ := level.ParseOrders("key a before Crypt")
	expect := map[string]level.Expectations{
		"maps/a.tmx":     {MayGetStuck: true},
		"game.ldtk#Cave": {StartValid: true, MinValidStarts: 2, RequiredDoors: 0b11, MinRouteSteps: 9, LimitEscape: true, Order: order, NoSoftlock: true},
	}
	if got := saved.Legend.String(); got != want || !maps.Equal(saved.Expect, expect) {
		t.Errorf("read %s and %v", got, saved.Expect)
	}
	if text, err := saved.Text(); err != nil || text != contents(t, filepath.Join(dir, LegendFile)) {
		t.Errorf("%v; it would be saved as\n%s", err, text)
	}
}

func TestInVersion1APropertyOfNothingHidesWhatHasIt(t *testing.T) {
	dir := t.TempDir()
	path := put(t, dir, "a.tmx", row(thing(1, "exit", "fake=true"), thing(2, "exit")))
	for version, rows := range map[string]string{"1": ".*...#", "2": "**...#"} {
		put(t, dir, LegendFile, `{"format": "mazewright-legend", "version": `+version+`, "legend": {"property:fake": "nothing"}}`)
		wantRows(t, mustReadFile(t, path, ReadOptions{}), rows)
		if err := mustFindLegend(t, dir).Save(); err != nil {
			t.Fatal(err)
		}
		wantRows(t, mustReadFile(t, path, ReadOptions{}), rows)
	}
}

func TestSavingALegendKeepsItsCommentsAndItsVersion(t *testing.T) {
	const before = `{"format": "mazewright-legend", "version": 1, "legend": {
    " ": "floor", /* not a door */ "X": "wall" // thick
  }}`
	const after = `{"format": "mazewright-legend", "version": 1, "legend": {
    " ": "floor", /* not a door */ "X": "exit", // thick
    "%": "wall"
  }}`
	for _, lineEnd := range []string{"\n", "\r\n"} {
		dir := t.TempDir()
		path := put(t, dir, LegendFile, strings.ReplaceAll(before, "\n", lineEnd))
		saved := mustFindLegend(t, dir)
		saved.Legend = saved.Legend.With(withMapLegend(t, "X=exit,%=wall").Legend...)
		if err := saved.Save(); err != nil || contents(t, path) != strings.ReplaceAll(after, "\n", lineEnd) {
			t.Errorf("%v; the legend is\n%s", err, contents(t, path))
		}
	}
}

func TestAnExpectationMatchesHoweverItIsSpeltOrIsStray(t *testing.T) {
	dir := t.TempDir()
	one, many := put(t, dir, "maps/#one.ldtk", wallRow()), put(t, dir, "many.ldtk", ldtkWorlds)
	put(t, dir, "own.maze", "")
	for _, c := range []struct {
		key, path, want string
		world           bool
	}{
		{"maps/#one.ldtk", one, "level 1", false},
		{"./maps//#one.ldtk", one, "level 1", false},
		{`.\maps\#one.ldtk#A`, one, "level 1", false},
		{"maps/#one.ldtk#1", one, "level 1", false},
		{"maps/#one.ldtk#B", one, `none is called "B"`, false},
		{"maps/#one.ldtk#A", one, "", true},
		{"many.ldtk#Down/A", many, "level 3", false},
		{"many.ldtk#Down", many, "level 2", true},
		{"many.ldtk", many, "name no level", false},
		{"many.ldtk#Old", one, "", false},
		{"gone.tmx", one, "match no file", false},
		{"own.maze", one, "holds its own", false},
	} {
		put(t, dir, LegendFile, fmt.Sprintf(`{"format": "mazewright-legend", "version": 1, "expect": {%q: {"noSoftlock": true}}}`, c.key))
		result := mustReadFile(t, c.path, ReadOptions{World: c.world})
		found := slices.Concat(result.StrayExpectations, mustFindLegend(t, dir).MissingFiles())
		for i, l := range result.Pack.All() {
			if l.Info().Expect.NoSoftlock {
				found = append(found, fmt.Sprint("level ", i+1))
			}
		}
		if len(found) != min(len(c.want), 1) || !strings.Contains(strings.Join(found, ""), c.want) {
			t.Errorf("%s gives %q, want %q", c.key, found, c.want)
		}
	}
}

func TestCompletingALegendChangesNoEntryNoLevelAndNoDoubt(t *testing.T) {
	dir := t.TempDir()
	paths := []string{
		put(t, dir, "maps/a.tmx", row(thing(1, "start"), thing(2, "key"), thing(3, "door", "count=2"), named("x&#10;*/", thing(4, "", "hp=3")))),
		put(t, dir, "b.ldtk", wallRow("Player", "LevelExit")),
	}
	put(t, dir, "package.json", `{"layers": `)
	put(t, dir, ".git/c.tmx", row(thing(1, "Hidden")))
	read := func() (levels []string, symbols []string) {
		for _, path := range paths {
			result := mustReadFile(t, path, ReadOptions{})
			levels = append(levels, packText(result.Pack))
			for _, d := range result.Doubts {
				symbols = append(symbols, d.Symbol)
			}
		}
		return levels, symbols
	}
	complete := func(want string) {
		t.Helper()
		if done, err := CompleteLegend(t.Context(), dir); err != nil || done.Added.String() != want {
			t.Fatalf("%v; added %+v, want %s", err, done, want)
		}
	}
	levels, doubts := read()
	complete("value:Ground/1=wall,type:LevelExit=?,type:Player=start,type:door=?,type:key=?,type:start=start,type:wall=wall,name:x\n*/=?,property:count=?")
	if again, doubtsAgain := read(); !slices.Equal(levels, again) || !slices.Equal(doubts, doubtsAgain) {
		t.Errorf("%q with %q became %q with %q", levels, doubts, again, doubtsAgain)
	}
	path := filepath.Join(dir, LegendFile)
	text := contents(t, path)
	for _, part := range []string{`"version": 2`, "never used up", "1 in 1 file, with hp=3.", `Best guess: "exit"`, `"layer:o"`} {
		if !strings.Contains(text, part) {
			t.Errorf("the legend lacks %q:\n%s", part, text)
		}
	}
	text = strings.NewReplacer(`door": "?"`, `door": "lock"`, `: "?"`, `: "nothing"`).Replace(text)
	put(t, dir, LegendFile, text)
	complete("")
	if _, doubts := read(); len(doubts) > 0 || contents(t, path) != text {
		t.Errorf("%q are still in doubt, with\n%s", doubts, contents(t, path))
	}
	put(t, dir, "maps/new.tmx", row(thing(1, "Slug")))
	complete("type:Slug=?")
	if old, _, _ := strings.Cut(text, `"property:count"`); !strings.HasPrefix(contents(t, path), old) {
		t.Errorf("the old entries changed:\n%s", contents(t, path))
	}
}

func TestCompletingALegendTakesNoWarpForAFaultOfItsMap(t *testing.T) {
	dir := leveltest.WorldFolder(t, map[string]string{
		"a.tmx": leveltest.WorldMap("tiles.tsx", []string{"@.#"}, "Warp 1 2 map=b x=0 y=0"),
		"b.tmx": leveltest.WorldMap("tiles.tsx", []string{".*"}, "Warp 1 1 x=0 y=0"),
	})
	if done, err := CompleteLegend(t.Context(), dir); err != nil || done.InMaps != 1 {
		t.Errorf("%v, %v; only the warp that names no map is faulty", done, err)
	}
}

func TestALegendThatCouldNotBeReadAgainIsNotWritten(t *testing.T) {
	saved := mustFindLegend(t, t.TempDir())
	for i := range 10_001 {
		saved.Legend = append(saved.Legend, legend.Entry{Symbol: fmt.Sprint("name:", i), Meaning: legend.Undecided})
	}
	if err := saved.Save(); !errors.Is(err, ErrLimit) {
		t.Errorf("saving gives %v", err)
	}
}
