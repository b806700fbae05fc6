package sokoban

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"mazewright/fileio/internal/codec"
	"mazewright/fileio/internal/source"
	"mazewright/internal/budget"
	"mazewright/internal/grid"
	"mazewright/internal/words"
	"mazewright/level"
)

// marker opens a file whose boards could pass for mazes, as one does that begins with every crate on a target.
const marker = ":: Sokoban"

func Write(w *codec.Writing) {
	for i, l := range w.Pack.All() {
		rows, _ := rowsOf(l)
		if i > 0 {
			w.WriteByte('\n')
		} else if count(rows, "$") == 0 || count(rows, crates) != count(rows, targets) || len(rows)*width(rows) > 8<<10 {
			w.WriteString(marker + "\n\n")
		}
		fmt.Fprintf(w, "; %d\n\n", i+1)
		for _, line := range slices.Concat(rows, notesOf(l.Info(), i)) {
			w.WriteString(line + "\n")
		}
	}
}

// rowsOf returns the board of l. A board has no edge but its walls, so it gets a frame of them if it needs one.
func rowsOf(l *level.Level) (rows []string, framed bool) {
	squares := make([][]byte, l.Rows())
	for r := range squares {
		squares[r] = []byte(l.Row(r))
		for c, t := range []level.Tile(l.Row(r)) {
			switch rule := l.Rule(t); {
			case rule.Wall:
			case rule.Starts && rule.Target:
				squares[r][c] = '+'
			case rule.Starts:
				squares[r][c] = '@'
			case rule.Target:
				squares[r][c] = '.'
			default:
				squares[r][c] = ' '
			}
		}
	}
	for _, c := range l.Marks(level.Crate) {
		if square := &squares[c.Row][c.Col]; *square == '.' {
			*square = '*'
		} else if *square == ' ' {
			*square = '$'
		}
	}
	framed = isOpen(l)
	for _, row := range squares {
		rows = append(rows, string(row))
		if inner := strings.TrimSpace(string(row)); inner != "" && !(isIn("#*", inner[0]) && isIn("#*", inner[len(inner)-1]) && isRow(source.Span{Text: row})) {
			framed = true
		}
	}
	if framed {
		for r, row := range rows {
			rows[r] = "#" + row + "#"
		}
		wall := []string{strings.Repeat("#", l.Cols()+2)}
		return slices.Concat(wall, rows, wall), true
	}
	rows = trimmed(rows)
	for r, row := range rows {
		if row == "" {
			rows[r] = "-"
		}
	}
	return rows, false
}

// isOpen reports whether the player could walk to the edge of the grid, with crates on targets taken as walls.
func isOpen(l *level.Level) bool {
	start, ok := l.Start()
	if !ok {
		return false
	}
	g := grid.New(l)
	placed := map[grid.Index]bool{}
	for _, c := range l.Marks(level.Crate) {
		placed[g.Index(c)] = l.RuleAt(c).Target
	}
	inside := level.Rect{Min: level.Cell{Row: 1, Col: 1}, Max: l.Bounds().Last()}
	return grid.None != grid.NewBFS(g.Layout, budget.Endless()).Find(
		func(_, to grid.Index) bool { return g.Tiles[to] != level.Wall && !placed[to] },
		func(at grid.Index) bool { return !inside.Contains(g.Cell(at)) }, g.Index(start))
}

// unfenced keeps a note from turning the rest of the file into a Markdown code block.
var unfenced = strings.NewReplacer("```", "'''", "~~~", "---")

func oneLine(text string) string {
	return strings.TrimFunc(unfenced.Replace(strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\t' {
			return ' '
		}
		return r
	}, strings.ToValidUTF8(text, "\ufffd"))), source.IsBlank)
}

// notesOf returns the lines under board i.
func notesOf(info level.Info, i int) (lines []string) {
	if info.Name != strconv.Itoa(i+1) {
		lines = append(lines, oneLine("Title: "+info.Name))
	}
	for _, p := range info.Properties {
		if slices.Contains(credits, p.Name) {
			lines = append(lines, oneLine(p.Name+": "+p.Value))
		}
	}
	for line := range strings.Lines(info.Notes) {
		if line = oneLine(line); isRow(source.Span{Text: []byte(line)}) || strings.HasPrefix(line, ";") || strings.HasPrefix(line, "::") {
			line = "; " + line
		}
		lines = append(lines, line)
	}
	return lines
}

func Check(a *codec.Audit) {
	l := a.Level
	rows, framed := rowsOf(l)
	if _, ok := l.Start(); !ok {
		a.Add(codec.Breach, nil, "A Sokoban puzzle needs a start, and the level has none.")
		return
	}
	if framed && max(l.Rows(), l.Cols())+2 > level.MaxSide {
		a.Add(codec.Breach, nil, "The level needs a wall all round it, and has no room for one.")
	} else if framed {
		a.Add(codec.DropsDetails, nil, "A wall would be added all round the level, since Sokoban has no other edge.")
	} else if len(rows) < l.Rows() || width(rows) < l.Cols() {
		a.Add(codec.DropsDetails, nil, "The empty rows and columns round the level would be left out.")
	}
	if crates, targets := count(rows, crates), count(rows, targets); targets == 0 {
		a.Add(codec.Breach, nil, "A Sokoban puzzle needs a target, and the level has none.")
	} else if crates != targets {
		a.Add(codec.DropsDetails, nil, "The level has %s and %s, and most Sokoban programs want as many of each.",
			words.Count(crates, "crate"), words.Count(targets, "target"))
	}
	covered := slices.DeleteFunc(slices.Clone(l.Marks(level.Crate)), func(c level.Cell) bool { return !l.RuleAt(c).Wall && !l.RuleAt(c).Starts })
	if len(covered) > 0 {
		a.Add(codec.DropsTiles, covered, "%s on a wall or the start would be left out.", words.Count(len(covered), "crate"))
	}
}

// Kept returns the description that level i has once it is written and read.
func Kept(info level.Info, i int) level.Info {
	return inherit(describe([]string{strconv.Itoa(i + 1)}, notesOf(info, i)), level.Info{}, false)
}
