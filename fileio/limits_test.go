package fileio

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"mazewright/fileio/internal/source"
	"mazewright/internal/testing/leveltest"
	"mazewright/level"
)

// excess is a file that is past a limit.
type excess struct {
	name, limit string // the words that must name the limit
	text        func() string
}

// excesses lists a file for each way past a limit. Those that could be any size take up about size bytes.
func excesses(t testing.TB, size int) []excess {
	repeat := strings.Repeat
	fill := func(unit string, least int) string { return repeat(unit, max(least, size/len(unit))) }
	const over = level.MaxSide + 1
	numbered := func(n int, line func(i int) string) string {
		var text strings.Builder
		for i := range n {
			text.WriteString(line(i))
		}
		return text.String()
	}
	const nativeOpening, largest = `{"format":"mazewright","version":1,"levels":[`, `width="2048" height="2048"`
	return []excess{
		{"wide text", "2048 columns", func() string { return fill(".", over) }},
		{"tall text", "2048 rows", func() string { return fill(".#\n", over) }},
		{"tall wide text", "2048 rows", func() string { return fill(repeat(".", min(size/over+1, 2048))+"\n", over) }},
		{"wide sheet", "2048 columns", func() string { return fill(",", over) }},
		{"tall sheet", "2048 rows", func() string { return fill("\t#\n", over) }},
		{"tall empty sheet", "2048 rows", func() string { return "#\t#\n" + fill("\t\n", over) }},
		{"wide list", "2048 columns", func() string { return `{"` + fill(".", over) + `"}` }},
		{"tall list", "2048 rows", func() string { return "{" + fill(`"..",`, over) + "}" }},
		{"nested list", "nesting", func() string { return repeat("[", 101) + fill(`".",`, 1) }},
		{"long title", "200 lines", func() string { return repeat("Dear Sam,\n", 201) + "..*\n" }},
		{"long remarks", "200 lines", func() string { return `{"..*"}` + fill("\nand so on", 201) }},
		{"size line", "2048x2048", func() string { return "100000 100000\n..\n" }},
		{"crowd size", "2048x2048", func() string { return "1 2049 5\n1 1\n1 1\n" }},
		{"crowd count", "100,000", func() string { return "99999999999999999999 5 5\n" + fill("1 1\n", 1) }},
		{"rooms", "1,000 levels", func() string { return fill("1\nSE\n", 1001) }},
		{"large rooms", "1,000 levels", func() string {
			return repeat("1\nSE"+repeat(".", 248)+"\n"+repeat(repeat(".", 250)+"\n", size/1001/252), 1001)
		}},
		{"map size", "2048x2048", func() string { return "type octile\nheight 2000000000\nwidth 2000000000\nmap\n" }},
		{"scenario", "100,000", func() string { return "version 1\n" + fill("0\ta.map\t9\t9\t0\t0\t0\t0\t0\n", 100_001) }},
		{"native levels", "1,000 levels", func() string { return nativeOpening + fill(`{"rows":["."]},`, 1001) + "]}" }},
		{"native large levels", "1,000 levels", func() string {
			return nativeOpening + repeat(`{"rows":[`+repeat(`"`+repeat(".", 250)+`",`, size/1001/254)+`"`+repeat(".", 250)+`"]},`, 1001) + "]}"
		}},
		{"native rows", "2048 rows", func() string { return nativeWith(`"rows":[` + fill(`".",`, over) + `]`) }},
		{"native marks", "100,000", func() string { return nativeWith(`"ropes":[` + fill(`[1,1],`, 100_001) + `]`) }},
		{"native properties", "10,000", func() string { return nativeWith(`"properties":[` + fill(`{},`, 10_001) + `]`) }},
		{"native nesting", "nesting", func() string { return nativeWith(`"rows":` + fill("[", 100)) }},
		{"tmx size", "2048x2048", func() string { return tmx(`width="2049" height="1"`, csvLayer("a", fill("1,", 1))) }},
		{"tmj size", "2048x2048", func() string {
			return `{"layers":[{"data":[` + fill("1,", 1) + `1],"height":3000,"width":3000}],"height":3000,"width":3000}`
		}},
		{"tmx nesting", "nesting", func() string { return tmx(threeByTwo, fill("<group>", 100)) }},
		{"tmx layers", "1,000 layers", func() string { return tmx(threeByTwo, fill("<layer/>", 1001)) }},
		{"tmx decompressed", "256 MB", func() string { return tmx(largest, repeat(packedLayer("zlib", packed(t, "zlib", 1)), 17)) }},
		{"tmx far chunks", "2048x2048", func() string {
			return tmx(`infinite="1"`, strings.Replace(infiniteLayer, `x="0"`, `x="2000000000"`, 1))
		}},
		{"tmx objects", "300,000", func() string { return tmx(largest, "<objectgroup>"+fill("<object/>", 300_001)+"</objectgroup>") }},
		{"tmx adventurers", "100,000", func() string {
			return tmx(largest, "<objectgroup>"+numbered(100_001, func(i int) string {
				return fmt.Sprintf(`<object type="adventurer" x="%d" y="%d"/>`, i%2048*16, i/2048*16)
			})+"</objectgroup>")
		}},
	}
}

func TestInputPastALimitIsRefusedInWordsThatNameIt(t *testing.T) {
	for _, c := range excesses(t, 0) {
		t.Run(c.name, func(t *testing.T) {
			_, err := readString(c.text(), ReadOptions{})
			if wantError(t, err, "limit", c.limit); !errors.Is(err, ErrLimit) {
				t.Error("the cause is not ErrLimit")
			}
		})
	}
}

func TestALegendAndAWorldMayReachEachLimitButNotPassIt(t *testing.T) {
	entries := func(n int, format string) string {
		all := make([]string, n)
		for i := range all {
			all[i] = fmt.Sprintf(format, i)
		}
		return strings.Join(all, ",\n")
	}
	legendOf := func(entries string) map[string]string {
		return map[string]string{LegendFile: `{"format": "mazewright-legend", "version": 2, "legend": {` + "\n" + entries + "}}"}
	}
	worldOf := func(fields string) map[string]string { return map[string]string{"w.world": "{" + fields + "}"} }
	sized := func(rows, cols int, objects ...string) string {
		return tmx(fmt.Sprintf(`width="%d" height="%d"`, cols, rows), "<objectgroup>"+strings.Join(objects, "")+"</objectgroup>")
	}
	const warp = `<object type="Warp" x="%d" width="%d" height="%d"><properties>` +
		`<property name="map" value="a"/><property name="x" value="0"/><property name="y" value="0"/></properties></object>`
	for _, c := range []struct {
		most         int
		place, limit string
		files        func(n int) map[string]string
	}{
		{200, ".json:202:", "200 in a legend", func(n int) map[string]string { return legendOf(entries(n, `"property:p%d/*": "wall"`)) }},
		{200, ".json:2:", "200 characters", func(n int) map[string]string {
			return legendOf(`"property:*` + strings.Repeat("é", n-len("property:*")) + `": "wall"`)
		}},
		{10, ".json:2:", "10 stars", func(n int) map[string]string { return legendOf(`"property:a/` + strings.Repeat("*a", n) + `": "wall"`) }},
		{1000, ".json:2:", "1,000 characters", func(n int) map[string]string {
			return legendOf(`"type:X": "needs ` + strings.Repeat("é", n-len("needs ")) + `"`)
		}},
		{10_000, ".json:10002:", "10,000 in a legend", func(n int) map[string]string { return legendOf(entries(n, `"name:%d": "wall"`)) }},
		{10_000, "w.world:1:", "10,000 maps", func(n int) map[string]string {
			maps := make([]string, n)
			for i := range maps {
				maps[i] = fmt.Sprintf(`{"fileName": "a.tmx", "x": %d, "y": %d}`, i%100*16, i/100*16)
			}
			return worldOf(`"maps": [` + strings.Join(maps, ",") + "]")
		}},
		{100, "w.world:1:", "100 patterns", func(n int) map[string]string {
			return worldOf(`"maps": [{"fileName": "a.tmx"}], "patterns": [` + entries(n, `{"regexp": "m%d_(.)_(.)"}`) + "]")
		}},
		{2048, "w.world:1:", "2048x2048", func(n int) map[string]string {
			return worldOf(fmt.Sprintf(`"maps": [{"fileName": "a.tmx"}, {"fileName": "a.tmx", "x": %d}]`, 16*(n-1)))
		}},
		{50_000, "w.world:1:", "warps", func(n int) map[string]string { // a portal starts on each cell of a warp
			files := worldOf(`"maps": [{"fileName": "b.tmx"}]`)
			files["b.tmx"] = sized(250, 201, fmt.Sprintf(warp, 0, 200*16, 250*16), strings.Repeat(fmt.Sprintf(warp, 200*16, 16, 16), n-50_000))
			return files
		}},
	} {
		t.Run(c.limit, func(t *testing.T) {
			read := func(n int) error {
				files := worldOf(`"maps": [{"fileName": "a.tmx"}]`)
				files["a.tmx"] = sized(1, 1)
				maps.Copy(files, c.files(n))
				_, err := ReadFile(filepath.Join(leveltest.WorldFolder(t, files), "w.world"), ReadOptions{})
				return err
			}
			if err := read(c.most); err != nil {
				t.Errorf("at the limit: %v", err)
			}
			wantError(t, read(c.most+1), c.place, "limit", c.limit)
		})
	}
}

type endlessFloor struct{ given int }

func (e *endlessFloor) Read(p []byte) (int, error) {
	for i := range p {
		p[i] = '.'
	}
	e.given += len(p)
	return len(p), nil
}

func TestAFilePast64MBIsRefused(t *testing.T) {
	stream := new(endlessFloor)
	_, err := Read(stream, "-", ReadOptions{})
	if wantError(t, err, "limit of 64 MB"); stream.given > source.MaxBytes+2<<20 {
		t.Errorf("took %d bytes of an endless stream", stream.given)
	}
	path := put(t, t.TempDir(), "sparse.txt", "")
	if err := os.Truncate(path, source.MaxBytes+1); err != nil {
		t.Fatal(err)
	}
	_, err = ReadFile(path, ReadOptions{})
	wantError(t, err, "limit of 64 MB")
}

func TestCompressedDataCannotOutgrowItsLayer(t *testing.T) {
	for _, compression := range []string{"zlib", "gzip", "zstd"} {
		_, err := readString(tmx(threeByTwo, packedLayer(compression, packed(t, compression, make([]uint32, 1<<20)...))), ReadOptions{})
		wantError(t, err, "more tiles than the 6")
	}
}

func TestAnExportThatCouldNotBeOpenedIsRefused(t *testing.T) {
	l := sample(t, Text).At(0).WithInfo(level.Info{Notes: strings.Repeat(`"`, source.MaxBytes/len("&#34;"))})
	if err := Write(io.Discard, level.Single(l), TMX); !errors.Is(err, ErrLimit) {
		t.Errorf("got %v", err)
	}
}

func TestTheLargestLevelFitsEveryGridFormat(t *testing.T) {
	l := patterned(t, level.MaxSide, level.MaxSide, 0)
	for _, f := range []Format{Text, CSV, MovingAI, TMX, TMJ} {
		if back := mustRead(t, written(t, level.Single(l), f), ReadOptions{}).Pack.At(0); !back.SameTiles(l) {
			t.Errorf("%v changes the tiles", f)
		}
	}
}
