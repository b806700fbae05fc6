package text

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/csv"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"mazewright/fileio/internal/codec"
	"mazewright/fileio/internal/guess"
	"mazewright/fileio/internal/textgrid"
	"mazewright/fileio/legend"
	"mazewright/level"
)

// symbolText undoes [legend.Symbol].
func symbolText(symbol string) string {
	switch symbol {
	case "space":
		return " "
	case "comma":
		return ","
	}
	return symbol
}

// symbolFor returns what t is written as in a typed grid, or "" if the legend has taken its character for something else.
func symbolFor(o codec.Notation, t level.Tile) string {
	for _, e := range o.Legend {
		text := symbolText(e.Symbol)
		isValue := o.Format == codec.CSV && e.Symbol != legend.Other && !strings.ContainsAny(text, ":#")
		if e.Meaning == legend.Of(t) && (isValue || utf8.RuneCountInString(text) == 1) {
			return text
		}
	}
	for _, text := range []string{string(rune(t)), " "} {
		if o.Legend.Meaning(legend.Symbol(text)) == "" && (text != " " || t == level.Floor) {
			return text
		}
	}
	return ""
}

// symbolsFor returns [symbolFor] for each tile that l has, or else the floor's.
func symbolsFor(o codec.Notation, l *level.Level) (symbols [256]string) {
	for _, t := range append(l.Drawn(), level.Floor) {
		symbols[t] = cmp.Or(symbolFor(o, t), symbolFor(o, level.Floor))
		if own := l.Kind(t).Own; own != nil {
			symbols[t] = string(own.Symbol)
		}
	}
	return symbols
}

func Write(w *codec.Writing) {
	l := w.Pack.At(0)
	symbols := symbolsFor(w.Notation, l)
	writeTyped(w, &symbols, plainLine, func(w *codec.Writing) {
		for r := range l.Rows() {
			if len(w.Legend) == 0 {
				w.WriteString(l.Symbols(r))
			} else {
				for _, t := range []byte(l.Row(r)) {
					w.WriteString(symbols[t])
				}
			}
			w.WriteByte('\n')
		}
	})
}

func plainLine(text string) string { return text + "\n" }

func WriteCSV(w *codec.Writing) {
	l, separator := w.Pack.At(0), separatorFor(w.Path)
	record := func(cells []string) string {
		var line strings.Builder
		table := csv.NewWriter(&line)
		table.Comma = rune(separator)
		table.WriteAll([][]string{cells}) // a Builder cannot fail
		return line.String()
	}
	symbols := symbolsFor(w.Notation, l)
	var cells [256]string // each is quoted once, however often it is written
	for _, t := range l.Drawn() {
		cells[t] = strings.TrimSuffix(record([]string{strings.TrimSpace(symbols[t])}), "\n")
	}
	setting := func(text string) string { return record(append([]string{text}, make([]string, l.Cols()-1)...)) }
	writeTyped(w, &symbols, setting, func(w *codec.Writing) {
		var line []byte
		for r := range l.Rows() {
			line = line[:0]
			for _, t := range []byte(l.Row(r)) {
				if cell := cells[t]; len(cell) == 1 {
					line = append(line, cell[0], separator)
				} else {
					line = append(append(line, cell...), separator)
				}
			}
			line[len(line)-1] = '\n'
			w.Write(line)
		}
	})
}

// WriteThinWalls takes the legend's wall for the posts.
func WriteThinWalls(w *codec.Writing) {
	l := w.Pack.At(0)
	symbols, post := symbolsFor(w.Notation, l), "+"
	if named := symbolFor(w.Notation, level.Wall); strings.Contains("o.:", named) && named != "" {
		post = named
	}
	for t, usual := range map[level.Tile]string{level.Floor: " ", level.Start: "S", level.Exit: "G"} {
		if symbols[t] == string(rune(t)) && !slices.Contains(symbols[:], usual) {
			symbols[t] = usual
		}
	}
	symbols[level.Wall] = "#"
	writeTyped(w, &symbols, plainLine, func(w *codec.Writing) {
		for r := range l.Rows() {
			var line strings.Builder
			for c, t := range []byte(l.Row(r)) {
				if t == byte(level.Waypoint) && (r+c)%2 == 1 {
					t = byte(level.Floor)
				}
				switch {
				case r%2 == 0 && c%2 == 0:
					line.WriteString(post)
				case t == byte(level.Wall):
					line.WriteString([2][2]string{{"", "---"}, {"|", "###"}}[r%2][c%2])
				case c%2 == 0:
					line.WriteString(symbols[t])
				default:
					line.WriteString(" " + symbols[t] + " ")
				}
			}
			w.WriteString(line.String() + "\n")
		}
	})
}

func CheckThinWalls(a *codec.Audit) {
	dropUnspelled(a)
	l := a.Level
	if l.Rows()%2 == 0 || l.Cols()%2 == 0 || min(l.Rows(), l.Cols()) < 3 {
		a.Add(codec.Breach, nil, "Rooms and the walls around them make an odd number of rows and of columns, 3 or more, and the level is %dx%d.", l.Rows(), l.Cols())
		return
	}
	var posts, waypoints []level.Cell
	walled := make([]bool, l.Rows())
	for c := range l.Bounds().Cells() {
		switch t := l.At(c); {
		case c.Row%2 == 0 && c.Col%2 == 0 && t != level.Wall:
			posts = append(posts, c)
		case (c.Row+c.Col)%2 == 1 && t == level.Waypoint:
			waypoints = append(waypoints, c)
		case c.Col%2 == 0 && t == level.Wall:
			walled[c.Row] = true
		}
	}
	for r := 1; r < l.Rows(); r += 2 {
		if !walled[r] {
			a.Add(codec.Breach, []level.Cell{{Row: r}}, "A row of rooms needs a wall at one end or between two of them, or its line would be blank.")
			break
		}
	}
	if len(posts) > 0 {
		a.Add(codec.DropsTiles, posts, "Cells at the corners of rooms would become wall, since thin walls have a post there.")
	}
	if len(waypoints) > 0 {
		a.Add(codec.DropsTiles, waypoints, "Waypoints between rooms would become floor, since + is a post.")
	}
}

// writeTyped writes a grid with the lines that it needs to be read as it was meant: its size, if a row would pass
// for a title, and a legend, if its symbols would be guessed at. In someone else's symbols it is the grid alone.
func writeTyped(w *codec.Writing, symbols *[256]string, line func(string) string, writeGrid func(*codec.Writing)) {
	l := w.Pack.At(0)
	if len(w.Legend) > 0 {
		writeGrid(w)
		return
	}
	if lines := declarations(l); len(lines) > 0 {
		writeDeclared(w, lines, line, writeGrid)
		return
	}
	var size string
	var meanings legend.Legend
	write := func(w *codec.Writing) {
		w.WriteString(size)
		writeGrid(w)
		for _, setting := range textgrid.SettingLines(l, meanings) {
			w.WriteString(line(setting))
		}
	}
	readBack := func() (*codec.Reading, error) {
		var text bytes.Buffer
		trial := *w
		trial.Writer = bufio.NewWriter(&text)
		write(&trial)
		trial.Flush()
		return w.ReadBack(text.Bytes())
	}
	if w.Format == codec.ThinWalls || mayBeMisread(l) {
		back, err := readBack()
		if err != nil || back.Pack.At(0).Bounds() != l.Bounds() || slices.ContainsFunc(back.Doubts, isAboutShape) {
			size = line(fmt.Sprintf("%dx%d", l.Rows(), l.Cols()))
			back, err = readBack()
		}
		// Once one guess is ruled out, another may take its place.
		for err == nil && (w.Format == codec.ThinWalls || !IsRoomNotation(l)) {
			more := meanings.With(misread(back, symbols)...)
			if len(more) == len(meanings) {
				break
			}
			meanings = more
			back, err = readBack()
		}
	}
	write(w)
}

// mayBeMisread rules out most levels, so that they need not be read back.
func mayBeMisread(l *level.Level) bool {
	_, hasStart := l.Start()
	isWord := func(r int) bool { return !strings.ContainsAny(l.Row(r)[:max(1, l.Cols()-1)], ".#*@+") }
	has := func(t level.Tile) bool {
		for range l.Find(t) {
			return true
		}
		return false
	}
	return l.IsDungeon() || !has(level.Wall) || !has(level.Floor) || isWord(0) || isWord(l.Rows()-1) ||
		(!hasStart || !has(level.Exit)) && (has('G') || has(roomEnd)) || len(guess.PathTiles(l)) > 0
}

// isAboutShape reports whether a size line settles d.
func isAboutShape(d legend.Doubt) bool { return strings.HasPrefix(d.Symbol, "line:") }

// misread returns the right meanings of the symbols that are in doubt, or were read as other tiles than they were written for.
func misread(read *codec.Reading, written *[256]string) (right legend.Legend) {
	for _, u := range read.Symbols {
		inDoubt := slices.ContainsFunc(read.Doubts, func(d legend.Doubt) bool { return d.Symbol == u.Symbol })
		if t := slices.Index(written[:], symbolText(u.Symbol)); t >= 0 && (inDoubt || u.Meaning != legend.Of(level.Tile(t))) {
			right = append(right, legend.Entry{Symbol: u.Symbol, Meaning: legend.Of(level.Tile(t))})
		}
	}
	return right
}

func Check(a *codec.Audit) {
	dropUnspelled(a)
	if len(declarations(a.Level)) > 0 {
		checkSymbols(a)
	} else if IsRoomNotation(a.Level) {
		cells, _ := a.Find(roomStart, roomEnd)
		a.Add(codec.DropsDetails, cells, "With no exit and no other letters, doors S and E will open as the start and the exit unless you choose doors.")
	}
}

// dropUnspelled names the tiles for which a legend leaves no symbol.
func dropUnspelled(a *codec.Audit) {
	if len(a.Legend) == 0 {
		return
	}
	for _, t := range append(a.Level.Drawn(), level.Floor) {
		if symbolFor(a.Notation, t) != "" {
			continue
		}
		cells, _ := a.Find(t)
		if t == level.Floor {
			a.Add(codec.Breach, cells, "The legend leaves no symbol for floor; give it one.")
			return
		}
		a.Add(codec.DropsTiles, cells, "Each %v would become floor, since the legend has no symbol for it and takes %c for something else.", t, t)
	}
}
