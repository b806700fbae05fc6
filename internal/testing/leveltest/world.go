package leveltest

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// WorldLegend reads the maps of [WorldMap].
const WorldLegend = `{"format": "mazewright-legend", "version": 2, "legend": {"type:Warp": "portal to {map} at {x},{y}",
	"type:Hatch": "portal to {map} at name:{spot}", "type:Pad": "portal to name:{spot}", "type:Spot": "nothing"}}`

// worldTypes are those of the tiles in [WorldMap], in the order of worldSymbols.
var worldTypes = strings.Fields("wall start exit key-a door-a small-key lock right")

const worldSymbols = "#@*aA!&>"

// WorldMap returns a TMX map whose tileset is tiles.tsx at some path. Each object is "TYPE ROW COLUMN", counted from 1, and then
// any "PROPERTY=VALUE". The property "name" is the object's own name.
func WorldMap(tileset string, rows []string, objects ...string) string {
	var text strings.Builder
	size := fmt.Sprintf(`width="%d" height="%d"`, len(rows[0]), len(rows))
	fmt.Fprintf(&text, `<map version="1.8" orientation="orthogonal" %s tilewidth="16" tileheight="16"><tileset firstgid="1" source=%q/>`, size, tileset)
	var ids []string
	for _, symbol := range strings.Join(rows, "") {
		ids = append(ids, fmt.Sprint(strings.IndexRune(worldSymbols, symbol)+1))
	}
	fmt.Fprintf(&text, "\n"+`<layer id="1" name="Tiles" %s><data encoding="csv">%s</data></layer><objectgroup id="2" name="Events">`, size, strings.Join(ids, ","))
	for i, object := range objects {
		var row, col int
		var kind, name, properties string
		fmt.Sscan(object, &kind, &row, &col)
		for _, field := range strings.Fields(object)[3:] {
			if key, value, _ := strings.Cut(field, "="); key == "name" {
				name = value
			} else {
				properties += fmt.Sprintf(`<property name=%q value="%s"/>`, key, value)
			}
		}
		fmt.Fprintf(&text, "\n"+`<object id="%d" name=%q type=%q x="%d" y="%d" width="16" height="16"><properties>%s</properties></object>`,
			i+1, name, kind, 16*(col-1), 16*(row-1), properties)
	}
	return text.String() + "</objectgroup></map>\n"
}

// WorldFolder returns a new folder with [WorldLegend], tiles.tsx, and some files by their paths.
func WorldFolder(t testing.TB, files map[string]string) string {
	t.Helper()
	dir, tiles := t.TempDir(), ""
	write := func(name, text string) {
		path := filepath.Join(dir, name)
		os.MkdirAll(filepath.Dir(path), 0o777) // the write reports its failure
		if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	for i, kind := range worldTypes {
		tiles += fmt.Sprintf(`<tile id="%d" type=%q/>`, i, kind)
	}
	write("tiles.tsx", fmt.Sprintf(`<tileset name="Tiles" tilewidth="16" tileheight="16" tilecount="%d">%s</tileset>`, len(worldTypes), tiles))
	write("mazewright.legend.json", WorldLegend)
	for name, text := range files {
		write(name, text)
	}
	return dir
}

// LargeWorld returns a folder of n maps of 26x26, named from m0.tmx on. Each has four warps, and the first has the start.
func LargeWorld(t testing.TB, n int) string {
	files := map[string]string{}
	for i := range n {
		var rows, warps []string
		for r := range 26 {
			rows = append(rows, strings.Repeat([]string{"..", ".#"}[r%2], 13))
		}
		if i == 0 {
			rows[0] = "@" + rows[0][1:]
		}
		for k, to := range []int{i + 1, i + n - 1, 2 * i, i / 2} {
			warps = append(warps, fmt.Sprintf("Warp 13 %d map=m%d x=%d y=4", 5+4*k, to%n, 2*k))
		}
		files[fmt.Sprintf("m%d.tmx", i)] = WorldMap("tiles.tsx", rows, warps...)
	}
	return WorldFolder(t, files)
}
