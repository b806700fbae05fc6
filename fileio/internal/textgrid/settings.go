package textgrid

import (
	"fmt"
	"slices"
	"strings"

	"mazewright/fileio/internal/source"
	"mazewright/fileio/legend"
	"mazewright/level"
)

// Settings is what the lines under a grid say that its cells cannot.
type Settings struct {
	Legend    legend.Legend
	stairs    source.Marks
	openExits bool
}

// A spreadsheet may put the line in quotes, and empty cells after it.
var settingLine = source.Pattern(strings.ReplaceAll(`(?i)^["“]?_*(?:(stairs?)_*(?::_*(.*?)|\W*((?:\d+\W+){3}\d.*?))|`+
	`(exits)_*:_*(open)\.?|(legend)_*:_*(.*=.*?))_*["”]?[\s\x{a0},;"]*$`, "_", `[ \x{a0}]`))

// Setting splits a line such as "exits: open". The name is empty for any other line.
func Setting(line source.Span) (name string, value source.Span) {
	line = line.Trim()
	start := line.TrimFunc(func(r rune) bool { return source.IsBlank(r) || r == '"' || r == '“' })
	for _, name := range []string{"stair", "exits", "legend"} {
		if !start.HasPrefix(name) {
			continue
		}
		match := settingLine().FindSubmatchIndex(line.Text)
		for i := len(match) - 2; i > 0; i -= 2 {
			if match[i] >= 0 {
				return name, line.To(match[i+1]).From(match[i])
			}
		}
	}
	return "", line
}

func isSetting(line source.Span) bool {
	name, _ := Setting(line)
	return name != ""
}

var number = source.Pattern(`\d+`)

// readSetting takes in a line if it is a setting.
func (g *Grid) readSetting(line source.Span) (ok bool, err error) {
	s := &g.Settings
	switch name, value := Setting(line); name {
	case "":
		return false, nil
	case "exits":
		s.openExits = true
	case "legend":
		entries, err := legend.Parse(string(value.Text))
		s.Legend = s.Legend.With(entries...)
		if err != nil {
			symbol := lineSymbol(line)
			g.choose(legend.Doubt{Symbol: symbol, Message: fmt.Sprintf("The legend on line %d was left out, since %v.", line.Line(), err),
				Answers: []legend.Answer{{Title: "It is only a remark", Entries: legend.Legend{{Symbol: symbol, Meaning: legend.Nothing}}}}})
		}
		return err == nil, nil
	case "stair":
		s.stairs.Kind = level.Stairs
		return true, ReadMarks(value, &s.stairs)
	}
	return true, nil
}

// ReadMarks adds the cells that the value of a line lists.
func ReadMarks(value source.Span, marks *source.Marks) error {
	numbers := number().FindAllIndex(value.Text, -1)
	switch {
	case marks.Kind.IsPaired() && (len(numbers) == 0 || len(numbers)%4 != 0):
		return value.Errorf("%ss need the row and the column of both ends, as in %[1]ss: 1,2 - 5,6", strings.TrimSuffix(marks.Kind.String(), "s"))
	case len(numbers)%2 != 0:
		return value.Errorf("each %v needs its row and its column, as in %[1]vs: 1,2; 5,6", marks.Kind)
	}
	for cell := range slices.Chunk(numbers, 2) {
		row, _ := value.To(cell[0][1]).From(cell[0][0]).Int()
		col, _ := value.To(cell[1][1]).From(cell[1][0]).Int()
		if err := marks.Add(level.Cell{Row: row - 1, Col: col - 1}, value.From(cell[0][0])); err != nil {
			return err
		}
	}
	return nil
}

// MarkLines returns the lines that list l's marks of one kind.
func MarkLines(l *level.Level, m level.Mark, name string) (lines []string) {
	var items []string
	for i, c := range l.Marks(m) {
		if cell := fmt.Sprintf("%d,%d", c.Row+1, c.Col+1); m.IsPaired() && i%2 == 1 {
			items[i/2] += " - " + cell
		} else {
			items = append(items, cell)
		}
	}
	perLine := len(items)/(MaxMarginLines/2) + 1
	if !m.IsPaired() {
		perLine = max(perLine, 12)
	}
	for some := range slices.Chunk(items, perLine) {
		lines = append(lines, name+": "+strings.Join(some, "; "))
	}
	return lines
}

// SettingLines returns the lines that give l's stairs and open exits, and a legend if there is one.
func SettingLines(l *level.Level, symbols legend.Legend) []string {
	lines := MarkLines(l, level.Stairs, "stairs")
	if l.Info().OpenExits {
		lines = append(lines, "exits: open")
	}
	if len(symbols) > 0 {
		lines = append(lines, "legend: "+symbols.String())
	}
	return lines
}
