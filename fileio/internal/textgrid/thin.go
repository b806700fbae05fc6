package textgrid

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"mazewright/fileio/internal/source"
	"mazewright/fileio/legend"
	"mazewright/level"
)

// The characters that thin walls are drawn with. Box drawing also says which way a wall goes on from a post.
const (
	bars      = "-─━═–—"
	uprights  = "|│┃║"
	goesDown  = "│┌┐├┤┬┼╷║╔╗╠╣╦╬┃┏┓┣┫┳╋╻╭╮"
	goesRight = "─┌└├┬┴┼╶═╔╚╠╦╩╬━┏┗┣┳┻╋╺╭╰"
)

// hidden stands in a drawing where a mark has taken the place of an underscore, or of a space.
const hidden = '\x00'

func isBox(r rune) bool { return r >= 0x2500 && r <= 0x257f }

// topWall matches "+--+  +", "o---o", "#--#", "┌─┬─┐", " --- ---" and " _ _ _".
var topWall = source.Pattern(`^(?:[+o.:·•][-=–—+o.:·• \pL@*!&?/^_<>]+[+o.:·•]|[\x{2500}-\x{257f}][\x{2500}-\x{257f} \pL]*[\x{2500}-\x{257f}]|_[_ ]*|#[-# ]*-[-# ]*#|\*[-* ]*-[-* ]*\*|-+(?: +-+)+)$`)

// StartsThinWalls reports whether line is the top of a drawing of thin walls, whose other lines follow in rest.
func StartsThinWalls(line, rest source.Span) bool {
	line = line.Trim()
	if line.Len() > maxLineBytes || !topWall().Match(line.Text) || strings.ContainsRune(uprights, firstRune(line.Text)) {
		return false
	}
	// A frame around a title or a grid has no more than one room, or rooms that are too tall.
	var lines []source.Span
	for next := range rest.Lines() {
		if len(lines) == 4 || !isDrawing(next) && !isWallOf(line, next) {
			break
		}
		lines = append(lines, next)
	}
	hasUpright := slices.ContainsFunc(lines, func(l source.Span) bool { return bytes.ContainsAny(l.Text, uprights+goesDown) })
	return hasUpright && slices.ContainsFunc(lines, func(l source.Span) bool {
		hasOnlyWalls := len(bytes.Trim(l.Text, uprights+" .")) == 0 && bytes.Count(l.Text, []byte(string(firstRune(l.Trim().Text)))) > 2
		return hasOnlyWalls || bytes.ContainsAny(l.Text, bars+goesRight+"_╷╵╴") || l.Trim().HasPrefix(string(firstRune(line.Text)))
	})
}

// isDrawing reports whether line could be part of a drawing of thin walls.
func isDrawing(line source.Span) bool {
	text := line.Trim().Text
	return len(text) <= maxLineBytes && (bytes.ContainsFunc(text, isBox) || bytes.ContainsRune(text, '|') ||
		(len(text) > 2 || bytes.HasPrefix(text, []byte("_"))) && topWall().Match(text) && kindOf(line) != prose)
}

// isWallOf reports whether line has only what the top of a drawing has, and gaps.
func isWallOf(top, line source.Span) bool {
	return line.Len() <= maxLineBytes && top.Len() <= maxLineBytes && bytes.ContainsRune(line.Text, ' ') &&
		len(bytes.Trim(line.Text, string(top.Text[:min(top.Len(), 20)])+" ")) == 0
}

// drawing is lines of thin walls, as a table of characters.
type drawing struct {
	chars        [][]rune
	lines        []source.Span // that each row of chars is from
	indent       int
	wall         rune // the symbol for its walls
	bars         string
	underscores  bool
	fullWall     int // how many characters the longest wall in the top line has
	stepX, stepY int // from one post to the next
}

// ReadThinWalls reads a drawing of R x C rooms as 2R+1 x 2C+1 cells, with # for its walls.
func ReadThinWalls(text source.Span, named legend.Legend) (*Grid, error) {
	top, rest := text.NextLine()
	for count := 0; !StartsThinWalls(top, rest); count++ {
		if top.Empty() || count == MaxMarginLines {
			return nil, text.TrimLeft().Errorf("there is no drawing of thin walls here, such as +--+ above |  |")
		}
		top, rest = rest.NextLine()
	}
	lines := []source.Span{top}
	for line := range rest.Lines() {
		last := lines[len(lines)-1]
		if !isDrawing(line) && !isWallOf(top, line) || len(lines) > 1 && lineEndsBetween(text, last, line) > lineEndsBetween(text, top, lines[1]) && topWall().Match(line.Trim().Text) {
			break
		}
		if len(lines) == 2*level.MaxSide {
			return nil, tooTall(line)
		}
		lines = append(lines, line)
	}
	above, below := text.Before(top), text.Since(lines[len(lines)-1].End())
	if err := checkLength(below); err != nil {
		return nil, err
	}
	for line := range below.Lines() {
		if isDrawing(line) {
			return nil, line.Trim().Errorf("more walls follow here, apart from the maze; remove them, or the line above")
		}
	}
	d, g := newDrawing(lines), &Grid{named: named}
	if err := d.measure(g); err != nil {
		return nil, err
	}
	g.Skipped = d.stepX != 4 || d.stepY != 2 || d.chars[0][0] != '+'
	if d.chars[0][0] == 'o' { // so that the legend which it is read with also writes it
		d.wall, g.Legend = 'o', legend.Legend{{Symbol: "o", Meaning: legend.Of(level.Wall)}}
	}
	if err := d.addTo(g); err != nil {
		return nil, err
	}
	rows, cols := g.Size()
	g.note("The %d x %d rooms and the thin walls between them became %d x %d cells.", rows/2, cols/2, rows, cols)
	err := g.readMargins(above, below)
	g.size = nil // which may count rooms, cells or characters
	return g, err
}

func newDrawing(lines []source.Span) *drawing {
	d := &drawing{wall: '#', bars: bars, underscores: len(bytes.Trim(lines[0].Trim().Text, "_ .")) == 0 && bytes.ContainsRune(lines[0].Text, '_')}
	if bytes.Contains(lines[0].Text, []byte("==")) {
		d.bars += "="
	}
	left, right, _ := extent(lines)
	add := func(line source.Span, respell func(rune) rune) {
		chars := []rune(strings.Map(respell, strings.TrimRightFunc(string(line.Text), source.IsBlank)+strings.Repeat(" ", right)))
		d.chars, d.lines = append(d.chars, slices.Clone(chars[left:right])), append(d.lines, line)
	}
	d.indent = left
	for i, line := range lines {
		if !d.underscores {
			add(line, func(r rune) rune { return spaceFor(r, source.IsBlank(r) && r != '\t') })
			continue
		}
		// An underscore is the wall under a room, so each line is a line of rooms and a line of walls.
		if i > 0 {
			add(line, func(r rune) rune { return spaceFor(r, r == '_') })
		}
		add(line, func(r rune) rune {
			if r == '_' {
				return '-'
			}
			return spaceFor(hidden, source.IsBlank(r) || r == '|' || r == '.')
		})
	}
	return d
}

func spaceFor(r rune, blank bool) rune {
	if blank {
		return ' '
	}
	return r
}

func (d *drawing) place(y, x int) source.Span {
	line := d.lines[y]
	for range d.indent + x {
		_, size := utf8.DecodeRune(line.Text)
		line = line.From(size)
	}
	return line
}

// measure finds the distance between posts, as the greatest that divides the places of all walls.
func (d *drawing) measure(g *Grid) error {
	post, boxes := d.chars[0][0], slices.ContainsFunc(d.chars[0], isBox)
	d.stepX = len(d.chars[0]) - 1
	for y, row := range d.chars {
		if x := slices.Index(row, '\t'); x >= 0 {
			return d.place(y, x).Errorf("a tab does not say how wide this gap is; put spaces in its place")
		}
		isWall := slices.ContainsFunc(row, func(r rune) bool {
			return strings.ContainsRune(d.bars, r) || isBox(r) && !strings.ContainsRune(uprights, r)
		}) || !boxes && post != ' ' && row[0] == post && row[len(row)-1] == post || d.underscores && y%2 == 0
		if isWall {
			d.stepY = gcd(d.stepY, y)
		}
		if !boxes && d.stepY == 1 {
			return d.place(y, 0).Errorf("this line of walls is out of step; put a line of rooms between each two")
		}
		for x, r := range row {
			if r == '|' || isBox(r) && !strings.ContainsRune(bars, r) || isWall && !boxes && !d.underscores && r == post && post != ' ' {
				d.stepX = gcd(d.stepX, x)
			}
			if !boxes && d.stepX == 1 {
				return d.place(y, x).Errorf("this wall does not line up with the others; make each room equally wide")
			}
		}
	}
	if last := len(d.chars) - 1; d.stepY == 0 || last%d.stepY != 0 || d.stepX == 0 {
		return d.lines[last].End().Errorf("the maze has no bottom wall; the file may have been cut short")
	}
	if d.underscores || boxes || d.stepX == len(d.chars[0])-1 {
		d.narrow(g)
	}
	return nil
}

// narrow is for drawings with no posts, where the ends of the walls that run across also show where rooms meet.
// It takes the widest rooms that fit them. In underscores, rooms of two widths may both fit.
func (d *drawing) narrow(g *Grid) {
	across := len(d.chars[0]) - 1
	var steps []int
	for step := d.stepX; step > 1; step-- {
		isFiner := slices.ContainsFunc(steps, func(wider int) bool { return wider%step == 0 && (wider < across || !d.underscores) })
		if d.stepX%step == 0 && !isFiner && d.wallsFill(step) {
			steps = append(steps, step)
		}
	}
	for i, step := range slices.Backward(steps) {
		d.stepX = step
		if i == 0 || steps[i-1] == across {
			return
		}
		rooms, fewer := across/step, across/steps[i-1]
		message := fmt.Sprintf("The drawing may be %d rooms across, or %d wider ones.", rooms, fewer)
		if g.choose(legend.Either(fmt.Sprintf("rooms:%d", rooms), message, floor, fmt.Sprintf("It is %d", rooms), legend.Nothing, fmt.Sprintf("It is %d", fewer))) != legend.Nothing {
			return
		}
	}
}

// wallsFill reports whether, with posts so far apart, each wall that runs across reaches from one to the next.
func (d *drawing) wallsFill(step int) bool {
	for y := 0; y < len(d.chars); y += d.stepY {
		for x := 0; x+step < len(d.chars[y]); x += step {
			if between := d.chars[y][x+1 : x+step]; slices.Contains(between, ' ') && strings.ContainsAny(string(between), d.bars) {
				return false
			}
		}
	}
	return true
}

func gcd(a, b int) int {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}

func (d *drawing) addTo(g *Grid) error {
	rows, cols := (len(d.chars)-1)/d.stepY*2+1, (len(d.chars[0])-1)/d.stepX*2+1
	if err := d.lines[0].CheckSize(rows, cols); err != nil {
		return err
	}
	for x := 1; x < len(d.chars[0]); x += d.stepX {
		between := string(d.chars[0][x : x+d.stepX-1])
		if strings.Trim(between, d.bars+" ") == "" {
			d.fullWall = max(d.fullWall, d.stepX-1-strings.Count(between, " "))
		}
	}
	values := make([]string, cols)
	for r := range rows {
		for c := range values {
			values[c] = d.cell(g, r, c)
		}
		y := min(r/2*d.stepY+r%2, len(d.lines)-1)
		if err := g.AddCells(values, d.lines[y], func(c int) source.Span { return d.place(y, c/2*d.stepX+c%2*d.stepX/2) }); err != nil {
			return err
		}
	}
	return nil
}

// cell returns the value of a post, of a gap between two, or of a room.
func (d *drawing) cell(g *Grid, r, c int) string {
	y, x := r/2*d.stepY, c/2*d.stepX
	wallIf := func(wall bool) string { return string(spaceFor(d.wall, !wall)) }
	switch post := d.chars[y][x]; {
	case r%2 == 0 && c%2 == 0:
		return wallIf(post != ' ' || d.underscores || d.lines[0].Trim().HasPrefix("-"))
	case r%2 == 0 && d.stepX == 1:
		return wallIf(strings.ContainsRune(goesRight, post))
	case c%2 == 0 && d.stepY == 1:
		return wallIf(strings.ContainsRune(goesDown, post))
	}
	var drawn []rune
	for _, row := range d.chars[y+r%2 : y+max(1, r%2*d.stepY)] {
		drawn = append(drawn, row[x+c%2:x+max(1, c%2*d.stepX)]...)
	}
	ask := func(symbol, message string) string {
		doubt := legend.Either(symbol, message, floor, "It is open", wall, "It is wall")
		doubt.Cells = []level.Cell{{Row: r, Col: c}}
		return wallIf(g.choose(doubt) == wall)
	}
	if len(drawn) == 1 && drawn[0] == hidden && y+1 == len(d.chars) {
		return wallIf(true)
	} else if len(drawn) == 1 && drawn[0] == hidden {
		mark := string(d.chars[y-1][x+1])
		return ask("under:"+mark, mark+" stands where an underscore could, so the room may have a wall under it or not.")
	}
	drawn = slices.DeleteFunc(drawn, func(r rune) bool { return r == ' ' || r == hidden })
	switch isWall := len(drawn) > 0 && strings.Trim(string(drawn), d.bars+uprights) == ""; {
	case isWall && r%2 == 0 && len(drawn) < d.fullWall && !d.underscores:
		return ask("gap", "Some walls are drawn only in part, and may be doorways.")
	case isWall:
		return wallIf(true)
	}
	return string(slices.Compact(drawn))
}
