package fileio

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"mazewright/fileio/internal/native"
	"mazewright/fileio/internal/source"
	"mazewright/internal/testing/leveltest"
	"mazewright/level"
)

// Every later release must open testdata/version1.maze whole. Never edit that file; add another for a new version.
func TestVersion1FixtureOpensWhole(t *testing.T) {
	letters := func(text string) level.Letters {
		set, _ := level.ParseLetters(text)
		return set
	}
	first := leveltest.Parse(t, "@.+#.A.", ".#.#.#.", "a#.B.#*", "bzZ#.#*").WithInfo(level.Info{
		Name:       `The café <cellar> & "crypt"`,
		Notes:      "Two lines,\n\twith a tab, a backslash \\ and 迷路.",
		Properties: []level.Property{{Name: "music", Value: "drips.ogg"}, {Name: "author", Value: "=1+1"}, {Name: "music"}},
		OpenDoors:  letters("BZ"),
		Expect: level.Expectations{
			StartValid: true, MinValidStarts: 3, RequiredDoors: letters("A"), MinRouteSteps: 9, LimitEscape: true, MaxEscapeTime: 12,
		},
	})
	want := packOf(t,
		leveltest.Crowd(t, first, leveltest.Cells([2]int{2, 3}, [2]int{1, 1}), leveltest.Cells([2]int{4, 5}, [2]int{1, 1}, [2]int{1, 4})),
		leveltest.Parse(t, ".").WithInfo(level.Info{Expect: level.Expectations{LimitEscape: true}}),
		leveltest.Parse(t, "ABCDEFGHIJKLMNOPQRSTUVWXYZ@*+", "abcdefghijklmnopqrstuvwxyz.##").WithInfo(level.Info{Name: "Every tile"}),
	)
	wantPack(t, everyFeature(t), want)
}

func TestVersion2FixtureOpensWhole(t *testing.T) {
	first := leveltest.Parse(t, "@!&.#.?/=*", "^_<>#.:aA.").WithInfo(level.Info{
		Name: "Two floors", OpenDoors: 1, OpenExits: true, Expect: level.Expectations{StartValid: true, NoSoftlock: true},
	})
	first = leveltest.Stairs(t, first, leveltest.Cells([2]int{1, 4}, [2]int{1, 6}, [2]int{2, 10}, [2]int{2, 6})...)
	want := packOf(t, leveltest.Crowd(t, first, leveltest.Cells([2]int{1, 1}), nil), leveltest.Parse(t, "@.*").WithInfo(level.Info{Name: "Nothing new"}))
	wantPack(t, mustReadFile(t, "testdata/version2.maze", ReadOptions{}).Pack, want)
	if got := written(t, want, Native); got != contents(t, "testdata/version2.maze") || len(got) != native.Size(want) {
		t.Errorf("the fixture, reckoned at %d bytes, is saved as\n%s", native.Size(want), got)
	}
}

func TestVersion2IsWrittenOnlyWhenNeeded(t *testing.T) {
	plain := leveltest.Parse(t, "@+.aA#*")
	for l, version := range map[*level.Level]string{
		plain:                                "1",
		plain.With(level.Cell{}, level.Lock): "2",
		plain.WithInfo(level.Info{OpenExits: true}):                              "2",
		plain.WithInfo(level.Info{Expect: level.Expectations{NoSoftlock: true}}): "2",
		leveltest.Stairs(t, plain, level.Cell{}, level.Cell{Col: 2}):             "2",
	} {
		if got := written(t, packOf(t, plain, l), Native); !strings.Contains(got, `"version": `+version) {
			t.Errorf("want version %s:\n%s", version, got)
		}
	}
}

func TestOpeningAndSavingChangesNoByte(t *testing.T) {
	if got, want := written(t, everyFeature(t), Native), contents(t, "testdata/version1.maze"); got != want {
		t.Errorf("the fixture is saved as\n%s", got)
	}
}

func TestOnePaintedTileChangesOneLine(t *testing.T) {
	leveltest.Property(t, func(t *rapid.T) {
		p := holdable(Native).Draw(t, "pack")
		i := rapid.IntRange(0, p.Len()-1).Draw(t, "level")
		c := rapid.SampledFrom(slices.Collect(p.At(i).Bounds().Cells())).Draw(t, "cell")
		before := strings.Split(written(t, p, Native), "\n")
		after := strings.Split(written(t, p.With(i, p.At(i).With(c, 'Q')), Native), "\n")
		changed := 0
		for n := range min(len(before), len(after)) {
			if before[n] != after[n] {
				changed++
			}
		}
		if changed != 1 || len(before) != len(after) {
			t.Fatalf("%d lines changed, and %d became %d", changed, len(before), len(after))
		}
	})
}

func nativeWith(levelFields string) string {
	return "{\"format\": \"mazewright\", \"version\": 1, \"levels\": [{\n" + levelFields + "}]}"
}

func TestNativeFilesEditedByHand(t *testing.T) {
	for _, text := range []string{
		nativeWith(`"rows": ["#.", ".*",], "ropes": [[1, 2],],`),
		"// mine\n" + nativeWith("\"ropes\": [[1.0, 2]], // one\n\"rows\": [\"\\u0023.\", \".*\"]"),
		`{"levels":[{"adventurers":[],"ropes":[[1,2]],"rows":["#.",".*"]}],"version":1,"format":"mazewright"}`,
	} {
		want := leveltest.Crowd(t, leveltest.Parse(t, "#.", ".*"), nil, leveltest.Cells([2]int{1, 2}))
		wantPack(t, mustRead(t, text, ReadOptions{}).Pack, level.Single(want))
	}
	if mustRead(t, nativeWith("\"rows\": [\".\"] // my remark\n"), ReadOptions{}).Overwritable {
		t.Error("saving would drop a comment unasked")
	}
}

func TestFaultyNativeFiles(t *testing.T) {
	for _, c := range []struct{ text, place, cause string }{
		{nativeWith(`"rows": ["."], "colour": "red"`), "2:16", `"colour" is not a field`},
		{nativeWith(`"rows": ["."], "expect": {"fun": true}`), "2:27", `"fun" is not a field`},
		{nativeWith(`"rows": ["."], "properties": [{"type": ""}]`), "2:32", `"type" is not a field`},
		{`{"format": "mazewright", "version": 1, "theme": 1}`, "1:40", `"theme" is not a field`},
		{nativeWith(`"rows": ["."], "rows": ["#"]`), "2:16", "twice"},
		{nativeWith(`"rows": ["..", ".%"]`), "2:18", "not a tile"},
		{nativeWith(`"rows": ["..", ".", ".."]`), "2:18", "too short"},
		{nativeWith(`"rows": [1]`), "2:10", "must be text"},
		{nativeWith(`"name": "x"`), "1:51", "no rows"},
		{nativeWith(`"rows": ["."], "ropes": [[1, 2]]`), "2:26", "outside"},
		{nativeWith(`"rows": ["."], "ropes": [[1, 1, 1]]`), "2:26", "[row, column]"},
		{nativeWith(`"rows": ["."], "ropes": [[1, 1.5]]`), "2:30", "whole number"},
		{nativeWith(`"rows": ["."], "adventurers": [[1, 1], [1, 1]]`), "2:40", "as adventurer 1 is"},
		{nativeWith(`"rows": ["."], "stairs": [[1, 1]]`), "2:27", "their two ends"},
		{nativeWith(`"rows": ["."], "stairs": [[[1, 1], [1, 2]]]`), "2:36", "outside"},
		{nativeWith(`"rows": ["."], "openDoors": "A1"`), "2:29", "not a door letter"},
		{nativeWith(`"rows": ["." "."]`), "2:14", "broken"},
		{nativeWith(`"rows": ["."]`)[:62], "2:11", "ends too soon"},
		{nativeWith(`"rows": ["."]`) + "\n" + nativeWith(`"rows": ["#"]`), "3:1", "more follows"},
		{`{"format": "mazewright", "version": 1, "levels": []}`, "1:1", "no levels"},
		{`{"format": "mazewright", "levels": []}`, "1:1", "no version"},
		{`{"format": "mazewright", "version": "1"}`, "1:37", "must be a number from 1"},
	} {
		_, err := readString(c.text, ReadOptions{})
		wantError(t, err, "in:"+c.place+": ", c.cause)
	}
}

func TestANewerVersionIsRefusedByName(t *testing.T) {
	_, err := readString(`{"levels": {"hexes": 6}, "new": [], "format": "mazewright", "version": 7}`, ReadOptions{})
	if wantError(t, err, "version 7", "newer Mazewright"); !errors.Is(err, errors.ErrUnsupported) {
		t.Error("a newer file is unsupported, not malformed")
	}
}

func TestSizeIsKnownWithoutWriting(t *testing.T) {
	wide := level.Single(patterned(t, 1, level.MaxSide, level.MaxSide))
	if got, want := native.Size(wide), len(written(t, wide, Native)); got != want {
		t.Errorf("with marks in every column the size is %d, and %d was reckoned", want, got)
	}
	leveltest.Property(t, func(t *rapid.T) {
		p := holdable(Native).Draw(t, "pack")
		size := len(written(t, p, Native))
		if got := native.Size(p); got != size {
			t.Fatalf("the size is %d, and %d was reckoned", size, got)
		}
		if one := level.Single(p.At(0)); native.SizeBound(one.At(0)) < native.Size(one) {
			t.Fatal("the bound is too low")
		}
	})
}

func TestCheckFitsIsExactAtTheLimit(t *testing.T) {
	largest, _ := level.New(level.MaxSide, level.MaxSide)
	p := packOf(t, slices.Repeat([]*level.Level{largest}, 15)...)
	withNotes := func(n int) level.Pack { return p.With(0, largest.WithInfo(level.Info{Notes: strings.Repeat("x", n)})) }
	room := source.MaxBytes - native.Size(withNotes(1)) + 1

	full := written(t, withNotes(room), Native)
	if len(full) != source.MaxBytes {
		t.Fatalf("wrote %d bytes", len(full))
	}
	wantPack(t, mustRead(t, full, ReadOptions{}).Pack, withNotes(room))
	if err := CheckFits(withNotes(room + 1)); !errors.Is(err, ErrLimit) || !strings.Contains(err.Error(), "64 MB") {
		t.Errorf("one byte more gives %v", err)
	}
	var out strings.Builder
	if err := Write(&out, withNotes(room+1), Native); !errors.Is(err, ErrLimit) || out.Len() > 0 {
		t.Errorf("wrote %d bytes that cannot be opened: %v", out.Len(), err)
	}
	crowded := largest.WithInfo(level.Info{Properties: make([]level.Property, source.MaxProperties+1)})
	if err := CheckFits(level.Single(crowded)); !errors.Is(err, ErrLimit) {
		t.Errorf("too many properties give %v", err)
	}
}

func TestAByteThatIsNotUTF8CostsOnlyItself(t *testing.T) {
	result := mustRead(t, nativeWith(`"name": "迷路 café", "notes": "a`+"\xff"+`b", "rows": ["."]`), ReadOptions{})
	if info := result.Pack.At(0).Info(); info.Name != "迷路 café" || info.Notes != "a\ufffdb" {
		t.Errorf("read %+v", info)
	}
	wantNote(t, result, "Line 2, column 31 has \ufffd")
}
