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

// setting splits a line such as "exits: open". The name is empty for any other line.
func setting(line source.Span) (name string, value source.Span) {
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
	name, _ := setting(line)
	return name != ""
}

var number = source.Pattern(`\d+`)

// readSetting takes in a line if it is a setting.
func (g *Grid) readSetting(line source.Span) (ok bool, err error) {
	s := &g.Settings
	switch name, value := setting(line); name {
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
		numbers := number().FindAllIndex(value.Text, -1)
		if len(numbers) == 0 || len(numbers)%4 != 0 {
			return true, value.Errorf("stairs need the row and the column of both ends, as in stairs: 1,2 - 5,6")
		}
		s.stairs.Kind = level.Stairs
		for end := range slices.Chunk(numbers, 2) {
			row, _ := value.To(end[0][1]).From(end[0][0]).Int()
			col, _ := value.To(end[1][1]).From(end[1][0]).Int()
			if err := s.stairs.Add(level.Cell{Row: row - 1, Col: col - 1}, value.From(end[0][0])); err != nil {
				return true, err
			}
		}
	}
	return true, nil
}

// SettingLines returns the lines that give l's stairs and open exits, and a legend if there is one.
func SettingLines(l *level.Level, symbols legend.Legend) (lines []string) {
	var stairs []string
	for ends := range slices.Chunk(l.Marks(level.Stairs), 2) {
		stairs = append(stairs, fmt.Sprintf("%d,%d - %d,%d", ends[0].Row+1, ends[0].Col+1, ends[1].Row+1, ends[1].Col+1))
	}
	for some := range slices.Chunk(stairs, len(stairs)/(MaxMarginLines/2)+1) {
		lines = append(lines, "stairs: "+strings.Join(some, "; "))
	}
	if l.Info().OpenExits {
		lines = append(lines, "exits: open")
	}
	if len(symbols) > 0 {
		lines = append(lines, "legend: "+symbols.String())
	}
	return lines
}
