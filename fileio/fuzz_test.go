package fileio

import (
	"cmp"
	"errors"
	"image"
	"image/png"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"golang.org/x/image/bmp"

	"mazewright/fileio/legend"
	"mazewright/internal/testing/leveltest"
	"mazewright/level"
)

// checkReading holds any input to the reader's promises: a typed error, or a pack that saves and opens unchanged.
func checkReading(t *testing.T, text string, options ReadOptions) {
	result, err := readString(text, options)
	if errors.Is(err, ErrNoWalls) {
		options.Legend = options.Legend.WithWall("gid:1").WithWall("gid:2")
		result = mustRead(t, text, options)
	} else if err != nil {
		if e := wantError(t, err); e.Reason == "" || len(e.Reason) > 10_000 || strings.Contains(e.Reason, "%!") && !strings.Contains(text, "%!") {
			t.Fatalf("a poor message: %q", e.Reason)
		}
		return
	}
	if l := result.Pack.At(0); l.Rows()*l.Cols() > 10_000 {
		return // too slow to write out on each of millions of runs
	}
	wantPack(t, mustRead(t, written(t, result.Pack, Native), ReadOptions{}).Pack, result.Pack)
	if len(WriteOptions{Format: result.Format}.Losses(result.Pack, true)) == 0 {
		wantPack(t, mustRead(t, written(t, result.Pack, result.Format), ReadOptions{}).Pack, result.Pack)
	}
	for _, other := range result.Alternatives {
		mustRead(t, text, other.Options)
	}
}

func TestAnErrorRepeatsLittleOfTheFile(t *testing.T) {
	long := strings.Repeat("é", 20_000)
	for text, cause := range map[string]string{
		`{"format": "mazewright", "levels": "` + long + "\x01\"}":     "the JSON is broken",
		`{"type": "map", "layers": [], "infinite` + long + "\b\": 1}": "mend it here",
	} {
		_, err := readString(text, ReadOptions{})
		if reason := wantError(t, err, cause).Reason; len(reason) > 1000 || !utf8.ValidString(reason) {
			t.Errorf("a message of %d bytes: %.300q", len(reason), reason)
		}
	}
}

func fuzzFormat(f *testing.F, format Format, seeds ...string) {
	for _, seed := range seeds {
		f.Add(seed)
	}
	for _, each := range Formats() {
		if each == format || format == 0 {
			f.Add(written(f, sample(f, each), each))
		}
	}
	f.Fuzz(func(t *testing.T, text string) { checkReading(t, text, ReadOptions{Format: format}) })
}

func ordinaryFiles(f *testing.F) (texts []string) {
	for _, path := range leveltest.Glob(f, "testdata/ordinary/*") {
		texts = append(texts, contents(f, path))
	}
	return texts
}

func FuzzDetect(f *testing.F) {
	fuzzFormat(f, 0, append(ordinaryFiles(f), yardScen, "```a.\n#*```\n~~~\n1\n~~~", `{"maze": ["S.E"]}`, "// x\n{“layers”: [],}")...)
}

func FuzzText(f *testing.F) {
	fuzzFormat(f, Text, "# Title\n2x3\n> # #\n> @…\n\nBye.", "####\n   #\n#*  \n", "# # #\n#   *\n", "x = [['#', ''], // a\n ['S', 'E']]",
		"Run!\n====\n@!&>\n?/=*\nstairs: 1,1 - 2,1\nexits: open\nlegend: ?=lock", "2\nXXX\nXS \nXXX\n\nMaze 2\n111\n101\n111", "██████\n██S \n██████", "[[1, 1], [1, -1]]",
		"[[1., 0.], [true, false]]", "X X X X X\n    X   X\nX\nX X X X X\n")
}

func FuzzCSV(f *testing.F) {
	fuzzFormat(f, CSV, "sep=;\nTitle;;\n;1;2;3\n1;'@;\".\";\n2;;;\n3;;;*", "| # | . |\n|---|---|\n|   | * |\n", "\t\n#\t.\n", "#,.,\n,,\n", ",A,B\n1,17,-1\n2,17,17\n\"stairs: 1,1 - 1,2\",,\n", "17 17 17\n17 -1 17\n",
		"wall,wall,hero\nfloor,floor,exit\n", "#|-|.\n-|-|-\n#|*|#\n")
}

func FuzzThinWalls(f *testing.F) {
	fuzzFormat(f, ThinWalls, "Title\no---o   o\n| S   G\no---o---o\n\n+-+\n|7|\n+-+\n", "┌─┬┐\n├╴╵│\n└──┘", " ___\n|_  |\n|_|_|", "+==+\n|  |\n|##|\n+==+\nstairs: 1,1 - 2,2")
}

func FuzzPicture(f *testing.F) {
	maze := leveltest.Parse(f, strings.Fields(pictured)...)
	fuzzFormat(f, Picture, encoded(f, png.Encode, drawn(maze, 1, 3, 1)), encoded(f, bmp.Encode, drawn(maze.With(level.Cell{Row: 1, Col: 1}, level.Floor), 1, 1, 0)))
}

// FuzzCells gives the search for cells any pixels, which a fuzzer would seldom get past a picture's checksums.
func FuzzCells(f *testing.F) {
	f.Add([]byte("#.#####..#..##..#..########"), uint8(7))
	f.Fuzz(func(t *testing.T, pixels []byte, width uint8) {
		if width == 0 || len(pixels) < int(width) {
			return
		}
		picture := image.NewGray(image.Rect(0, 0, int(width), len(pixels)/int(width)))
		for i := range picture.Pix {
			picture.Pix[i] = 255 * (^pixels[i] & 1)
		}
		checkReading(t, encoded(t, png.Encode, picture), ReadOptions{})
	})
}

func FuzzWithALegend(f *testing.F) {
	f.Add("%P .\n%11%\n\nTwo\n%,%\n", "%=wall,P=start,.=treasure,1=stairs,comma=rope")
	f.Add("rock;7\n-1;rock\n", "rock=wall,other=key-b")
	f.Add("[[1, 0], [0, 12]]", "==lock, =floor")
	f.Fuzz(func(t *testing.T, text, typed string) {
		symbols, err := legend.Parse(typed)
		if err != nil {
			return
		}
		if again, err := legend.Parse(symbols.String()); err != nil || !slices.Equal(again, symbols) {
			t.Fatalf("%q comes back as %q, %v", symbols, again, err)
		}
		checkReading(t, text, ReadOptions{Legend: symbols})
	})
}

func FuzzSavedLegend(f *testing.F) {
	f.Add(contents(f, "testdata/legend-version1/"+LegendFile))
	f.Add(contents(f, "testdata/legend-version2/"+LegendFile))
	f.Add(`{"version": 1, "format": "mazewright-legend", "legend": {" ": "ROPE", /* mine */ "\u0007": "door-b",}, "expect": {"a#b": {}}}`)
	f.Fuzz(func(t *testing.T, text string) {
		path := put(t, t.TempDir(), LegendFile, text)
		saved, err := FindLegend(path)
		if err != nil {
			wantError(t, err)
			return
		}
		if err := saved.Save(); err != nil {
			t.Fatal(err)
		}
		if again, err := FindLegend(path); err != nil || !slices.Equal(again.Legend, saved.Legend) {
			t.Fatalf("%q comes back as %v, %v", saved.Legend, again, err)
		}
	})
}

func FuzzNative(f *testing.F) {
	fuzzFormat(f, Native, contents(f, "testdata/version1.maze"), contents(f, "testdata/version2.maze"), nativeWith("“rows”: [\"\\u0023\",], // x\n"))
}

func FuzzMazeWithKeys(f *testing.F) { fuzzFormat(f, MazeWithKeys, "{“S.”, ‘E*’}\nReturns: 1") }
func FuzzPuzzleRooms(f *testing.F) {
	fuzzFormat(f, PuzzleRooms, "Rooms\n3\nS\n.\n.\nE\n1\nSE\n", "2\n5\n6\n")
}
func FuzzCrossTheMaze(f *testing.F) { fuzzFormat(f, CrossTheMaze, "Title\n1,2,2 1 1\n2 2\nBye") }
func FuzzMovingAI(f *testing.F)     { fuzzFormat(f, MovingAI, yardMap, "@@.\n.T.\n", "(\"x\n\x85") }

func FuzzScenario(f *testing.F) {
	f.Add(yardScen, 0)
	f.Add("Title\n```\n0,a b.map,4,2,0,0,1,1,2\n```", 1)
	f.Fuzz(func(t *testing.T, text string, agents int) {
		r, err := readString(yardMap, ReadOptions{Scenario: put(t, t.TempDir(), "yard.scen", text), Agents: agents})
		if err != nil {
			return
		}
		if ropes := len(r.Pack.At(0).Marks(level.Rope)); ropes != cmp.Or(agents, r.ScenarioAgents) {
			t.Fatalf("%d ropes, for %d of %d agents", ropes, agents, r.ScenarioAgents)
		}
	})
}

func FuzzTMX(f *testing.F) {
	seeds := []string{
		tmx(`infinite="1"`, typedSet, infiniteLayer),
		tmx(threeByTwo, typedSet, `<group offsetx="16"><layer><data><tile gid="2"/><tile/><tile/><tile/><tile/><tile gid='3'/></data></layer></group>`),
		tmx(threeByTwo, `<properties><property name="mazewright.propertyOrder">["b"]</property><property name="b" value="1"/></properties>`,
			`<objectgroup><object type="wall" x="1" y="2" rotation="9"><polygon points="0,0 40,0 0,30"/></object><object type="rope" gid="1" y="16"/></objectgroup>`),
	}
	for _, compression := range []string{"", "zlib", "gzip", "zstd"} {
		seeds = append(seeds, tmx(threeByTwo, untypedSet, packedLayer(compression, packed(f, compression, 1, 2, 3, 0, 0, 1))))
	}
	fuzzFormat(f, TMX, seeds...)
}

func FuzzTMJ(f *testing.F) {
	fuzzFormat(f, TMJ, `{"infinite": true, "tilewidth": 8, "tileheight": 8, "properties": {"a": 1},
		"tilesets": [{"firstgid": 1, "objectalignment": "center", "tiles": {"0": {"class": "wall"}}}],
		"layers": [{"type": "group", "offsety": 8, "layers": [{"type": "tilelayer", "compression": "zlib",
		"chunks": [{"x": -1, "y": 0, "width": 2, "height": 1, "data": "`+packed(f, "zlib", 1, 2)+`"}]}]},
		{"type": "objectgroup", "objects": [{"type": "exit", "ellipse": true, "width": 20, "height": 20},
		{"gid": 1, "x": 3, "polygon": [{"x": 1, "y": 9}]}]}]}`, chunkWithoutData)
}

const chunkWithoutData = `{"infinite": true, "layers": [{"type": "tilelayer", "chunks": [{"width": 10, "height": 1}]}]}`

func TestAChunkWithoutDataIsRefusedWithItsPlace(t *testing.T) {
	_, err := readString(chunkWithoutData, ReadOptions{Format: TMJ})
	if e := wantError(t, err); e.Column != strings.Index(chunkWithoutData, `{"width"`)+1 || !strings.Contains(e.Reason, "has 0 tiles") {
		t.Errorf("got %v", e)
	}
}
