package fileio

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"mazewright/internal/testing/leveltest"
	"mazewright/level"
)

func TestWhatEachFormatWrites(t *testing.T) {
	maze := level.Single(leveltest.Parse(t, "@a+", "#BA", "..*", "...").WithInfo(level.Info{OpenDoors: level.Letters(0).With(1)}))
	for f, want := range map[Format]string{
		Text:         "@a+\n#BA\n..*\n...\n",
		CSV:          "@,a,+\n#,B,A\n.,.,*\n.,.,.\n",
		MazeWithKeys: "{\".a.\",\n \"#BA\",\n \"..*\",\n \"...\"}\n",
		PuzzleRooms:  "4\nS..\n#..\n..E\n...\n",
		MovingAI:     "type octile\nheight 4\nwidth 3\nmap\n...\n@.@\n...\n...\n",
	} {
		if got := written(t, maze, f); got != want {
			t.Errorf("%v: wrote %q, want %q", f, got, want)
		}
	}
}

func TestLossesAreNamedWithTheirCells(t *testing.T) {
	l := leveltest.Crowd(t, leveltest.Parse(t, "@A#", "*A*"), leveltest.Cells([2]int{1, 1}), leveltest.Cells([2]int{1, 1}, [2]int{2, 3}))
	p := level.Single(l.WithInfo(level.Info{Name: "x", Notes: "\x07", OpenDoors: 2}))
	const details = "0 Details are left out: the level's name, notes and list of open doors. []"
	const adventurer, ropes = "1 1 adventurer would be left out, since the format has no place for marks. [1,1]",
		"1 2 ropes would be left out, since the format has no place for marks. [1,1 2,3]"
	for f, want := range map[Format][]string{
		Native: nil,
		TMX:    {"0 The level's names, notes or properties hold control characters, which would become \ufffd. []"},
		Text:   {adventurer, ropes, details},
		MazeWithKeys: {
			"2 The judge needs exactly one exit, and the level has 2 exits. [2,1 2,3]",
			"2 The judge allows one door of each letter, and door A occurs 2 times. [1,2 2,2]",
			adventurer, ropes,
			"0 1 start would be written as floor, which is the same to this judge. [1,1]",
			details,
		},
		CrossTheMaze: {
			"2 The judge needs as many ropes as adventurers, and the level has 1 adventurer and 2 ropes. [2,3]",
			"1 1 wall would become floor, since the format has no such tile. [1,3]",
			"1 1 start would become floor, since the format has no such tile. [1,1]",
			"1 2 exits would become floor, since the format has no such tile. [2,1 2,3]",
			"1 2 doors would become floor, since the format has no such tile. [1,2 2,2]",
			details,
		},
		MovingAI: {
			"1 1 start would become floor, since the format has no such tile. [1,1]",
			"1 2 exits would become floor, since the format has no such tile. [2,1 2,3]",
			"1 2 doors would become wall, since the format has no such tile. [1,2 2,2]",
			"1 A scenario pairs each adventurer with a rope, so 1 spare mark would be left out. [2,3]",
			details,
		},
	} {
		var got []string
		for _, loss := range Losses(p, f) {
			var cells []string
			for _, c := range loss.Cells {
				cells = append(cells, fmt.Sprintf("%d,%d", c.Row+1, c.Col+1))
			}
			got = append(got, fmt.Sprint(loss.Kind, " ", loss.Message, " ", cells))
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%v (-want +got):\n%s", f, diff)
		}
	}
}

func TestABreachWritesNothing(t *testing.T) {
	good, wide := leveltest.Parse(t, "*"), leveltest.Parse(t, "*"+strings.Repeat(".", 50))
	room := sample(t, PuzzleRooms).At(0)
	for _, c := range []struct {
		pack   level.Pack
		format Format
		cause  string
	}{
		{packOf(t, good, wide), MazeWithKeys, "level 2 cannot be written as maze-with-keys. The judge allows 50 rows"},
		{level.Single(good), CrossTheMaze, "1 to 100 adventurers"},
		{level.Single(good), PuzzleRooms, "4 rows"},
		{level.Single(leveltest.Parse(t, "@", "#", ".", "*")), PuzzleRooms, "No walk"},
		{packOf(t, slices.Repeat([]*level.Level{room}, 51)...), PuzzleRooms, "50 rooms"},
		{level.Single(good), 0, "No format"},
	} {
		dir := t.TempDir()
		wantError(t, WriteFile(filepath.Join(dir, "out.in"), c.pack, c.format), c.cause)
		wantFolder(t, dir)
	}
	if err := Write(new(strings.Builder), packOf(t, good, good), Text); err == nil {
		t.Error("two levels went into one text stream")
	}
}

func wantFolder(t *testing.T, dir string, names ...string) {
	t.Helper()
	entries, err := os.ReadDir(dir)
	var got []string
	for _, entry := range entries {
		got = append(got, entry.Name())
	}
	if slices.Sort(names); err != nil || !slices.Equal(got, names) {
		t.Errorf("the folder holds %q, want %q (%v)", got, names, err)
	}
}

func TestPathsListsEveryFileThatIsWritten(t *testing.T) {
	crowd := sample(t, CrossTheMaze).At(0).WithInfo(level.Info{Name: "../../elsewhere"})
	empty := leveltest.Parse(t, ".")
	two := packOf(t, crowd, empty)
	for _, c := range []struct {
		name   string
		pack   level.Pack
		format Format
		files  string
	}{
		{"a.maze", two, Native, "a.maze"},
		{"a.txt", level.Single(crowd), Text, "a.txt"},
		{"a.txt", packOf(t, slices.Repeat([]*level.Level{empty}, 10)...), Text,
			"a-01.txt a-02.txt a-03.txt a-04.txt a-05.txt a-06.txt a-07.txt a-08.txt a-09.txt a-10.txt"},
		{"a.map", two, MovingAI, "a-1.map a-1.scen a-2.map"},
		{"a.scen", level.Single(crowd), MovingAI, "a.map a.scen"},
		{"a.tmx", two, TMX, "a-1.tmx mazewright-tiles.png a-2.tmx"},
	} {
		dir := t.TempDir()
		path := filepath.Join(dir, c.name)
		if got := strings.ReplaceAll(strings.Join(Paths(path, c.pack, c.format), " "), dir+string(filepath.Separator), ""); got != c.files {
			t.Errorf("%v: Paths gives %q, want %q", c.format, got, c.files)
		}
		if err := WriteFile(path, c.pack, c.format); err != nil {
			t.Fatal(err)
		}
		wantFolder(t, dir, strings.Fields(c.files)...)
	}
}

func TestOnlyAChangedTilesetImageIsInTheWay(t *testing.T) {
	dir, p := t.TempDir(), sample(t, TMJ)
	path := filepath.Join(dir, "a.tmj")
	if err := WriteFile(path, p, TMJ); err != nil {
		t.Fatal(err)
	}
	if got := Paths(path, p, TMJ); !slices.Equal(got, []string{path}) {
		t.Errorf("with the image in place, Paths gives %q", got)
	}
	image := put(t, dir, "mazewright-tiles.png", "repainted")
	if got := Paths(path, p, TMJ); !slices.Equal(got, []string{path, image}) {
		t.Errorf("with another image in place, Paths gives %q", got)
	}
}

func TestATSVFileGetsTabs(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a.tsv")
	if err := WriteFile(path, level.Single(leveltest.Parse(t, ".#*")), CSV); err != nil || contents(t, path) != ".\t#\t*\n" {
		t.Errorf("wrote %q, %v", contents(t, path), err)
	}
}
