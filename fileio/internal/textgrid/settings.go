package textgrid

import (
	"bytes"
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
var settingLine = source.Pattern(strings.ReplaceAll(
	`(?i)^["“]?_*(?:(stairs):_*(\d[^\pL]*?)|(exits):_+(open)|(legend):_+(\S*=[a-z].*?))_*["”]?[\s\x{a0},;"]*$`, "_", `[ \x{a0}]`))

// setting splits a line such as "exits: open". The name is empty for any other line.
func setting(line source.Span) (name string, value source.Span) {
	line = line.Trim()
	if bytes.IndexByte(line.Text[:min(line.Len(), 16)], ':') < 0 {
		return "", line
	}
	match := settingLine().FindSubmatchIndex(line.Text)
	for i := 2; i < len(match); i += 4 {
		if match[i] >= 0 {
			return strings.ToLower(string(line.Text[match[i]:match[i+1]])), line.To(match[i+3]).From(match[i+2])
		}
	}
	return "", line
}

func isSetting(line source.Span) bool {
	name, _ := setting(line)
	return name != ""
}

var number = source.Pattern(`\d+`)

// read takes in a line if it is a setting.
func (s *Settings) read(line source.Span) (ok bool, err error) {
	switch name, value := setting(line); name {
	case "":
		return false, nil
	case "exits":
		s.openExits = true
	case "legend":
		entries, err := legend.Parse(string(value.Text))
		s.Legend = s.Legend.With(entries...)
		return err == nil, nil // otherwise it is somebody's own remark
	case "stairs":
		numbers := number().FindAllIndex(value.Text, -1)
		if len(numbers)%4 != 0 {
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
