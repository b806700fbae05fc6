package legend

import (
	"fmt"
	"path"
	"regexp"
	"strconv"
	"strings"

	"mazewright/level"
)

const cellPrefix = "cell:"

var cellSymbol = regexp.MustCompile(`^(?i:cell):(.+):\s*(-?\d{1,9})\s*,\s*(-?\d{1,9})$`)

// CellSymbol names one cell of a map: "cell:game.ldtk#Cave:3,4". The map's path starts at the legend's folder.
func CellSymbol(mapPath string, c level.Cell) string {
	return fmt.Sprintf("%s%s:%d,%d", cellPrefix, mapPath, c.Row+1, c.Col+1)
}

// NamesCell reports whether a symbol is meant as a [CellSymbol].
func NamesCell(symbol string) bool {
	return len(symbol) > len(cellPrefix) && strings.EqualFold(symbol[:len(cellPrefix)], cellPrefix)
}

// ParseCell reads a [CellSymbol], and gives each path one spelling.
func ParseCell(symbol string) (mapPath string, c level.Cell, ok bool) {
	parts := cellSymbol.FindStringSubmatch(symbol)
	if parts == nil {
		return "", c, false
	}
	row, _ := strconv.Atoi(parts[2])
	col, _ := strconv.Atoi(parts[3])
	return path.Clean(strings.ReplaceAll(parts[1], `\`, "/")), level.Cell{Row: row - 1, Col: col - 1}, true
}
