package fileio

import (
	"errors"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"mazewright/fileio/legend"
	"mazewright/internal/testing/leveltest"
	"mazewright/level"
)

const ldtkProject = "testdata/project/game.ldtk"

func TestAnLDtkProjectIsAPackOrAWorld(t *testing.T) {
	result := mustReadFile(t, ldtkProject, ReadOptions{})
	if got := packText(result.Pack); got != "West: #### #@a. #b.#; East: #### B..* ####" {
		t.Errorf("read %s", got)
	}
	for _, doubt := range []string{"type:Button was taken for key", "type:Item/KeyB was taken for key", "Nothing says what value:Collisions/2 is"} {
		wantMapDoubt(t, result, doubt)
	}
	if result.Format != LDtk || result.Overwritable || len(result.Alternatives) != 1 {
		t.Fatalf("read as %v, overwritable %v, or %v", result.Format, result.Overwritable, result.Alternatives)
	}
	world := mustReadFile(t, ldtkProject, result.Alternatives[0].Options)
	if got := packText(world.Pack); got != "World: ######## #@d.BD.* #b.#####" {
		t.Errorf("read %s", got)
	}
	if got := packText(mustReadFile(t, "testdata/project/game/East.ldtkl", ReadOptions{}).Pack); got != "East: #### B..* ####" {
		t.Errorf("a level's own file is %s", got)
	}
}

func packText(p level.Pack) string {
	var levels []string
	for _, l := range p.All() {
		levels = append(levels, l.Info().Name+": "+strings.Join(l.Text(), " "))
	}
	return strings.Join(levels, "; ")
}

func TestALegendComesBeforeLDtksNames(t *testing.T) {
	for given, rows := range map[string]string{
		"layer:Collisions=wall":                 "#### #@a. #b##",
		"value:Collisions/2=lock":               "#### #@a. #b&#",
		"type:water=lever,type:Item=treasure":   "#### #@a. #?/#",
		"type:Button=start":                     "#### #.@. #b.#",
		"type:Button=nothing,type:Item/KeyB=up": "#### #@.. #^.#",
	} {
		t.Run(given, func(t *testing.T) { wantRows(t, mustReadFile(t, ldtkProject, withMapLegend(t, given)), rows) })
	}
	symbols := mustReadFile(t, ldtkProject, ReadOptions{}).Symbols
	i := slices.IndexFunc(symbols, func(u legend.Use) bool { return u.Symbol == "value:Collisions/2" })
	if _, _, blue, _ := symbols[i].Picture.At(0, 0).RGBA(); symbols[i].Count != 1 || blue != 0xffff || !strings.Contains(symbols[i].Label, "water") {
		t.Errorf("the water is listed as %+v", symbols[i])
	}
}

// ldtkWorlds has two worlds, the second with two depths, and a layer whose grid is finer than that of the walls.
const ldtkWorlds = `{"jsonVersion": "1.5.3", "defs": {"layers": [{"uid": 1, "__type": "IntGrid", "gridSize": 4},
	{"uid": 2, "identifier": "Solid", "__type": "IntGrid", "gridSize": 8}]}, "levels": [], "worlds": [
	{"identifier": "Up", "worldLayout": "LinearVertical", "levels": [
		{"identifier": "A", "pxWid": 16, "pxHei": 8, "fieldInstances": [{"__identifier": "music", "__value": ["a", 2]}], "layerInstances": [
			{"__identifier": "Fine", "__type": "IntGrid", "layerDefUid": 1, "__gridSize": 4, "__cWid": 4, "intGridCsv": [1,1,0,0, 0,0,0,1]},
			{"__identifier": "Solid", "__type": "IntGrid", "layerDefUid": 2, "__gridSize": 8, "__cWid": 2, "intGridCsv": [1,0]}]},
		{"identifier": "B", "pxWid": 8, "pxHei": 8, "layerInstances": [{"__identifier": "T", "__type": "Tiles", "__gridSize": 8, "gridTiles": [{"px": [0, 0], "t": 0}]}]}]},
	{"identifier": "Down", "worldLayout": "Free", "levels": [
		{"identifier": "A", "pxWid": 8, "pxHei": 8, "worldDepth": -1, "layerInstances": [{"__identifier": "E", "__type": "Entities", "__gridSize": 8, "entityInstances": [
			{"__identifier": "Portal", "iid": "a", "width": 8, "height": 8, "fieldInstances": [{"__identifier": "to", "__value": {"entityIid": "b"}}]}]}]},
		{"identifier": "C", "pxWid": 8, "pxHei": 8, "layerInstances": [{"__identifier": "E", "__type": "Entities", "__gridSize": 8, "entityInstances": [
			{"__identifier": "Portal", "iid": "b", "width": 8, "height": 8}]}]}]}]}`

func TestLDtkWorldsDepthsAndGrids(t *testing.T) {
	options := withMapLegend(t, "layer:Fine=exit,tile:/0=lock")
	result := mustRead(t, ldtkWorlds, options)
	if got := packText(result.Pack); got != "Up/A: #*; Up/B: &; Down/A: .; Down/C: ." {
		t.Errorf("read %s", got)
	}
	wantMapDoubt(t, result, "type:Portal was taken for stairs")
	wantMapDoubt(t, result, "The grid of layer:Fine")
	if got := result.Pack.At(0).Info().Properties; !slices.Equal(got, []level.Property{{Name: "music.1", Value: "a"}, {Name: "music.2", Value: "2"}}) {
		t.Errorf("properties %v", got)
	}
	options.World = true
	worlds := mustRead(t, ldtkWorlds, options).Pack
	if got := packText(worlds); got != "Up: #* &#; Down: .#." || len(worlds.At(1).Marks(level.Stairs)) != 2 {
		t.Errorf("read %s, with the stairs %v", got, worlds.At(1).Marks(level.Stairs))
	}
}

func TestFaultyLDtkProjects(t *testing.T) {
	dir := t.TempDir()
	for text, cause := range map[string]string{
		contents(t, ldtkProject):                                           filepath.Join("game", "East.ldtkl") + ": no such file",
		contents(t, "testdata/project/game/East.ldtkl"):                    "open the project",
		ldtkWorlds[:300]:                                                   "ends too soon",
		`{"defs": {}, "levels": []}`:                                       "no levels",
		strings.Replace(ldtkWorlds, `"pxWid": 16`, `"pxWid": 1e9`, 1):      `"pxWid" is of the wrong type`,
		strings.Replace(ldtkWorlds, `"pxWid": 16`, `"pxWid": 1600000`, 1):  "limit of 2048x2048",
		strings.Replace(ldtkWorlds, `"__cWid": 4`, `"__cWid": 0`, 1):       "has no grid",
		strings.Replace(ldtkWorlds, `"intGridCsv"`, `"intGrid"`, 1):        "before 0.8",
		`{"defs": {}, "levels": [` + strings.Repeat("{},", 1000) + `{} ]}`: "1,000 levels",
	} {
		_, err := ReadFile(put(t, dir, "a.ldtk", text), ReadOptions{})
		wantError(t, err, cause)
	}
}

// fuzzGameMap reads each text beside the project's files, and draws what it has read.
func fuzzGameMap(f *testing.F, format Format, seeds ...string) {
	for _, seed := range seeds {
		f.Add(seed, false)
		f.Add(seed, true)
	}
	dir := leveltest.GameProject(f)
	f.Fuzz(func(t *testing.T, text string, world bool) {
		result, err := ReadFile(put(t, dir, "fuzzed", text), ReadOptions{Format: format, World: world, NoWalls: true})
		if _, typed := errors.AsType[*Error](err); typed {
			return
		} else if err != nil {
			t.Fatal(err)
		}
		if l := result.Pack.At(0); l.Rows()*l.Cols() < 10_000 && result.Map != nil {
			wantPack(t, mustRead(t, written(t, result.Pack, Native), ReadOptions{}).Pack, result.Pack)
			if art, _ := result.Map.Art(l.Info().Name); art != nil {
				drawnAt(art, 1.5)
			}
		}
	})
}

func FuzzLDtk(f *testing.F) { fuzzGameMap(f, LDtk, contents(f, ldtkProject), ldtkWorlds) }

func FuzzWorld(f *testing.F) {
	fuzzGameMap(f, TiledWorld, `{"maps": [{"fileName": "maps/crypt.tmx", "x": 8, "y": -16}, {"fileName": "maps/crypt.tmx", "x": 144}]}`,
		`{"patterns": [{"regexp": "(g)(a)me.ldtk", "multiplierX": 16, "offsetY": 1}], "type": "world"}`)
}

func FuzzArt(f *testing.F) {
	fuzzGameMap(f, 0, artMap, "@.*", strings.ReplaceAll(contents(f, "testdata/project/maps/crypt.tmx"), "../", ""))
}
