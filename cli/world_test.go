package cli

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"mazewright/internal/testing/leveltest"
)

func tmx(rows string, objects ...string) string {
	return leveltest.WorldMap("tiles.tsx", strings.Fields(rows), objects...)
}

func inWorld(t *testing.T, files map[string]string) { t.Chdir(leveltest.WorldFolder(t, files)) }

// expectFindings holds check to a status, and to its problems other than hints. Each is "KIND FILE CELL", and then words of its message.
func expectFindings(t *testing.T, args string, wantStatus int, want ...string) {
	t.Helper()
	status, stdout, stderr := run(append(strings.Fields("check --json "+args), "--quiet")...)
	var report struct{ Problems []problemRecord }
	if err := json.Unmarshal([]byte(stdout), &report); err != nil {
		t.Fatalf("%s: %v\n%s", args, err, stderr)
	}
	var got []string
	for _, p := range report.Problems {
		if cell, _ := json.Marshal(p.Cells[:min(len(p.Cells), 1)]); p.Severity != "hint" {
			got = append(got, fmt.Sprintf("%s %s %s %s", p.Kind, filepath.ToSlash(p.File), strings.Trim(string(cell), "[]"), p.Message))
		}
	}
	matches := func(got, want string) bool {
		fields := strings.SplitN(want+" ", " ", 4)
		return strings.HasPrefix(got, strings.Join(fields[:3], " ")+" ") && strings.Contains(got, strings.TrimSpace(fields[3]))
	}
	if status != wantStatus || !slices.EqualFunc(got, want, matches) {
		t.Errorf("%s: status %d with\n%s\nwant %d with\n%s", args, status, strings.Join(got, "\n"), wantStatus, strings.Join(want, "\n"))
	}
}

func TestEachBrokenWarpIsAnErrorAndNeedsNoStart(t *testing.T) {
	inWorld(t, map[string]string{
		"a.tmx": tmx("........ ........",
			"Warp 1 1 map=b x=0 y=0", `Warp 2 1 map=.\B.tmx x=0 y=0`, "Hatch 2 2 map=b spot=Porch", "Warp 2 3 map=deep/c x=0 y=0",
			"Warp 1 2 map=nowhere x=0 y=0", "Warp 1 3 map=b x=3 y=0", "Warp 1 4 map=b x=0 y=-1", "Warp 1 5 map=b x=1 y=0 name=Back",
			"Hatch 1 6 map=b spot=Attic", "Pad 1 7 spot=Porch", "Warp 1 8 map=c x=0 y=0"),
		"b.tmx":      tmx(".#.", "Spot 1 3 name=Porch"),
		"deep/c.tmx": leveltest.WorldMap("../tiles.tsx", []string{".."}, "Warp 1 2 map=../b x=1 y=0"),
	})
	expectFindings(t, "--world .", 1,
		`broken-warp a.tmx 1,2 (Warp object 5) at row 1, column 2 of a.tmx leads to "nowhere", and there is no such map.`,
		"broken-warp a.tmx 1,3 x 3, y 0, outside b.tmx, where x is 0 to 2",
		"broken-warp a.tmx 1,4 y -1, outside",
		`broken-warp a.tmx 1,5 "Back" at row 1, column 5 of a.tmx leads into the wall at row 1, column 2 of b.tmx`,
		"broken-warp a.tmx 1,6 name:Attic, and b.tmx has nothing",
		"broken-warp a.tmx 1,7 name:Porch, and a.tmx has nothing",
		`broken-warp a.tmx 1,8 that name is "deep/c.tmx"`,
		"broken-warp deep/c.tmx 1,2 into the wall")
}

func TestWarpsThatCannotBeToldAreDoubts(t *testing.T) {
	inWorld(t, map[string]string{
		"a.tmx": tmx("...#.", "Warp 1 1 map=b x=0 y=0", "Warp 1 1 map=b x=2 y=0", "Hatch 1 2 map=b spot=Twin", "Warp 1 4 map=b x=0 y=0",
			"Warp 1 5 map=iso x=0 y=0", "Warp 1 3 map=b x=0 y=0", "Warp 1 3 map=b x=0 y=0"),
		"b.tmx":   tmx(".#.", "Spot 1 1 name=Twin", "Spot 1 3 name=Twin", "Warp 5 9 map=a x=0 y=0"),
		"iso.tmx": strings.Replace(tmx("."), "orthogonal", "isometric", 1),
	})
	expectFindings(t, "--world .", 3, "doubt b.tmx 1,3 outside its map", "doubt .  isometric", "doubt a.tmx 1,1 different places",
		"doubt a.tmx 1,2 several", "doubt a.tmx 1,4 on a wall", "doubt a.tmx 1,5 not in this world")
	os.WriteFile("c.tmx", []byte(tmx("..", "Warp 1 1 map=b x=0 y=0", "Warp 1 1 map=b x=1 y=0")), 0o666)
	if status, stdout, _ := run("check", "--world", "."); status != 1 || strings.Count(stdout, "error: The warp") != 1 {
		t.Errorf("a broken warp under another, in a world that is in doubt: status %d\n%s", status, stdout)
	}
}

func TestAWarpOutsideItsOwnMapIsNoWayButMayBeBroken(t *testing.T) {
	inWorld(t, map[string]string{"a.tmx": tmx("@.", "Warp 1 3 map=b x=0 y=0", "Warp 2 1 map=b x=1 y=0"), "b.tmx": tmx(".#")})
	expectFindings(t, "--world .", 1, "doubt a.tmx 1,1 outside its map", "broken-warp a.tmx 1,1 into the wall", "unreachable-map b.tmx 1,1")
}

func TestALegendHoldsTheStartAndTheExpectationsOfAFolder(t *testing.T) {
	inWorld(t, map[string]string{"a.tmx": tmx("....#", "Warp 1 4 map=in/b x=0 y=0"), "in/b.tmx": leveltest.WorldMap("../tiles.tsx", []string{".."})})
	withStart := strings.Replace(leveltest.WorldLegend, `"type:Spot"`, `"cell:a.tmx:1,2": "start", "type:Spot"`, 1)
	writeFile(t, "mazewright.legend.json", withStart)
	expectFindings(t, "--world .", 0, "trap in/b.tmx 1,1")
	writeFile(t, "mazewright.legend.json", strings.Replace(withStart, "}}", `}, "expect": {".": {"mayGetStuck": true}}}`, 1))
	expectFindings(t, "--world .", 0)
}

func TestWarpsCountAnInfiniteMapAsTiledDoes(t *testing.T) {
	inWorld(t, map[string]string{
		"a.tmx": tmx("....", "Warp 1 1 map=b x=-16 y=-16", "Warp 1 2 map=b x=-15 y=-16", "Warp 1 3 map=b x=0 y=0"),
		"b.tmx": `<map orientation="orthogonal" infinite="1" width="9" height="9" tilewidth="16" tileheight="16"><tileset firstgid="1" source="tiles.tsx"/>
			<layer name="Tiles"><data encoding="csv"><chunk x="-16" y="-16" width="2" height="2">2,1,1,1</chunk></data></layer></map>`,
		"c.tmx": tmx("."),
	})
	expectFindings(t, "--world .", 1, "broken-warp a.tmx 1,2 wall at row 1, column 2 of b.tmx", "broken-warp a.tmx 1,3 where x is -16 to -15",
		"unreachable-map a.tmx 1,1", "unreachable-map c.tmx 1,1")
	if _, stdout, _ := run("check", "--json", "--world", ".", "--start", "c:1,1"); !strings.Contains(stdout, `"map":"b.tmx","origin":[-16,-16]`) {
		t.Errorf("no origin in %s", stdout)
	}
}

// ldtkLevel has three cells in a row, and an entity on each but where its text is empty.
func ldtkLevel(name string, x int, entities ...string) string {
	var all []string
	for i, entity := range entities {
		if kind, to, _ := strings.Cut(entity, " "); kind != "" {
			field := fmt.Sprintf(`{"__identifier": "to", "__type": "EntityRef", "__value": {"entityIid": %q}}`, to)
			if to == "" {
				field = ""
			}
			all = append(all, fmt.Sprintf(`{"__identifier": %q, "iid": "%s%d", "px": [%d, 0], "width": 16, "height": 16, "fieldInstances": [%s]}`, kind, name, i, 16*i, field))
		}
	}
	return fmt.Sprintf(`{"identifier": %q, "worldX": %d, "pxWid": 48, "pxHei": 16, "layerInstances": [
		{"__identifier": "Things", "__type": "Entities", "__gridSize": 16, "entityInstances": [%s]}]}`, name, 16*x, strings.Join(all, ","))
}

func TestLDtkLevelsAreJoinedByEdgesAndReferences(t *testing.T) {
	project := `{"jsonVersion": "1.5.3", "defaultGridSize": 16, "defs": {}, "worlds": [{"identifier": "Land", "levels": [%s]}%s]}`
	levels := strings.Join([]string{ldtkLevel("A", 0, "Player", "", ""), ldtkLevel("B", 3, "", "Jump Z0", "Jump C0"), ldtkLevel("C", 9, "Spot"), ldtkLevel("D", 20)}, ",")
	inWorld(t, map[string]string{
		"one/game.ldtk":          fmt.Sprintf(project, levels, ""),
		"two/game.ldtk":          fmt.Sprintf(project, levels, `, {"identifier": "Sky", "levels": [`+ldtkLevel("Z", 0, "Spot")+`]}`),
		"mazewright.legend.json": `{"format": "mazewright-legend", "version": 2, "legend": {"type:Jump": "portal", "type:Spot": "nothing"}}`,
	})
	for _, file := range []string{"one", "one/game.ldtk"} {
		expectFindings(t, "--world "+file, 1, "broken-warp one/game.ldtk 1,2 of B refers to an entity that is in no level",
			"unreachable-map one/game.ldtk 1,1 reach D", "trap one/game.ldtk 1,1 3 cells in C")
	}
	expectFindings(t, "--world two/game.ldtk --level Land", 3, "doubt two/game.ldtk 1,2 not in this world",
		"unreachable-map two/game.ldtk 1,1 reach Land/D", "trap two/game.ldtk 1,1 in Land/C")
	expectFindings(t, "--world two", 0, "unreachable-map two/game.ldtk 1,1 reach Land/C", "unreachable-map two/game.ldtk 1,1 reach Land/D", "trap two/game.ldtk 1,1 in Sky/Z")
}

func TestMapsAndTrapsOfAGameWithNoExit(t *testing.T) {
	inWorld(t, map[string]string{
		"town.tmx":   tmx("........ .A.#....", "Warp 1 8 map=pit x=1 y=0", "Warp 1 1 map=shop x=0 y=0", "Spot 2 1"),
		"shop.tmx":   tmx(".a.", "Warp 1 3 map=town x=2 y=0"),
		"pit.tmx":    tmx("#.."),
		"secret.tmx": tmx("#. ..", "Warp 2 2 map=town x=2 y=0"),
	})
	expectFindings(t, "--world .", 0)
	for _, start := range []string{"town:2,1", "town.tmx:2,1", "TOWN:2,1", "./town.tmx:2,1", "shop:1,1"} {
		expectFindings(t, "--world . --start "+start, 0,
			"unreachable-map secret.tmx 1,2 secret.tmx", "trap pit.tmx 1,2 from row 1, column 8 of town.tmx into a trap of 2 cells in pit.tmx")
	}
	expectFindings(t, "--world . --start secret:1,2 --strict", 1, "trap pit.tmx 1,2")
	for start, want := range map[string]string{
		"inn:1,1": `no map "inn"; the world has pit.tmx, secret`, "shop:2,1": "outside shop.tmx, which is 1x3", "pit:1,1": "row 1, column 1 of pit.tmx, which is a wall",
	} {
		if status, _, stderr := run("check", "--world", ".", "--start", start); status != 2 || !strings.Contains(stderr, want) {
			t.Errorf("--start %s: status %d: %s", start, status, stderr)
		}
	}
	if status, _, stderr := run("check", "."); status != 2 || !strings.Contains(stderr, "add --world") {
		t.Errorf("a folder without --world: status %d: %s", status, stderr)
	}
}

func TestTheStartFlagSettlesWhichStartIsMeant(t *testing.T) {
	inWorld(t, map[string]string{"a.tmx": tmx("@.#", "Warp 1 2 map=b x=0 y=0"), "b.tmx": tmx("@..", "Warp 1 3 map=a x=0 y=0")})
	expectFindings(t, "--world .", 3, "doubt b.tmx 1,1 several starts")
	expectFindings(t, "--world . --start b:1,1", 0)
}

func TestAWorldFileJoinsEdgesAndBringsTheMapsThatItLeadsTo(t *testing.T) {
	inWorld(t, map[string]string{
		"land.world": `{"type": "world", "maps": [{"fileName": "west.tmx", "x": -48, "y": 0}, {"fileName": "east.tmx", "x": 0, "y": 0}]}`,
		"west.tmx":   tmx("@.. #.."), "east.tmx": tmx("...", "Warp 1 3 map=house x=0 y=0"),
		"house.tmx": tmx("..", "Warp 1 2 map=cellar x=0 y=0"), "cellar.tmx": tmx(".*"), "unused.tmx": tmx("."),
	})
	expectFindings(t, "land.world", 0)
	expectFindings(t, "east.tmx --world --start east:1,1 --walls Tiles", 0)
	if _, stdout, _ := run("explain", "land.world", "--json"); !strings.Contains(stdout, `"route":"RRRRRRR"`) || !strings.Contains(stdout, `{"name":"east.tmx","from":[1,4],"to":[1,6]}`) {
		t.Errorf("explain gives %s", stdout)
	}
}

func TestAFolderPassesOverExportsAndOtherFiles(t *testing.T) {
	inWorld(t, map[string]string{
		"a.tmx": tmx("@.#", "Warp 1 2 map=b.json x=0 y=0"), "b.tmx": tmx(".*"), "._b.tmx": "\x00", ".git/c.tmx": "?",
		"b.json": `{"layers": [], "tilewidth": 16, "width": 1, "height": 1}`, "sheet.json": `{"layers": ["ink"]}`,
	})
	expectFindings(t, "--world .", 0)
	os.WriteFile("bad.tmx", []byte("<map"), 0o666)
	expectFindings(t, "--world .", 2, "unreadable .  bad.tmx:1:")
}

func TestAWorldPastTheLimitIsRefused(t *testing.T) {
	files, huge := map[string]string{}, `<map orientation="orthogonal" width="1000" height="1000" tilewidth="16" tileheight="16"/>`
	for _, name := range strings.Fields("a b c d e") {
		files[name+".tmx"] = huge
	}
	inWorld(t, files)
	expectFindings(t, "--world .", 2, "unreadable .  5 maps (5,000,000 cells) are past the limit of 2048x2048")
}

func TestEverySentenceNamesTheMapAndItsOwnCell(t *testing.T) {
	inWorld(t, map[string]string{
		"a.tmx": tmx("#### ####"),
		"b.tmx": tmx("@!&. .### ....", "Warp 3 4 map=c x=0 y=0"),
		"c.tmx": tmx(".a.. .### &A*#", "Warp 1 4 map=b x=1 y=2"),
	})
	cell := regexp.MustCompile(`[Rr]ow (\d+), column (\d+)( of [abc]\.tmx)?`)
	for _, command := range []string{"explain", "explain --all-keys", "explain --graph -", "softlocks --repairs", "check --json", "explain --start b:1,4", "softlocks --start b:1,4 --repairs"} {
		_, stdout, stderr := run(append(strings.Fields(command), "--world", ".")...)
		found := cell.FindAllStringSubmatch(stdout+stderr, -1)
		if len(found) == 0 {
			t.Errorf("%s names no cell: %s%s", command, stdout, stderr)
		}
		for _, match := range found {
			if match[3] == "" || len(match[2]) > 1 || match[1] > "3" || match[2] > "4" {
				t.Errorf("%s says %q in\n%s", command, match[0], stdout)
			}
		}
	}
	if status, _, stderr := run("convert", "--world", ".", "all.maze"); status != 0 {
		t.Fatal(stderr)
	}
	if _, stdout, _ := run("explain", "all.maze", "--start", "c:1,1"); !strings.Contains(stdout, "From row 1, column 1 of c.tmx") {
		t.Errorf("saved as one level, it gives %s", stdout)
	}
}

// BenchmarkCheckWorld reads and checks folders of maps. Compare the time for each map.
func BenchmarkCheckWorld(b *testing.B) {
	for _, maps := range []int{215, 2150} {
		b.Run(fmt.Sprint("maps=", maps), func(b *testing.B) {
			folder := leveltest.LargeWorld(b, maps)
			b.ReportAllocs()
			for b.Loop() {
				if status, stdout, stderr := run("check", "--strict", "--world", folder); status != 0 {
					b.Fatal(stdout, stderr)
				}
			}
			b.ReportMetric(float64(b.Elapsed().Microseconds())/float64(b.N*maps), "µs/map")
		})
	}
}
