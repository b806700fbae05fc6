package sokoban

import (
	"cmp"
	"slices"
	"strings"

	"mazewright/fileio/internal/source"
	"mazewright/level"
)

// credits are the keys that become a level's properties. Any other line stays in its notes.
var credits = []string{"Author", "Collection", "Copyright", "Email", "Homepage"}

var (
	keyed     = source.Pattern(`(?i)^(title|comment|comment[-_]end|` + strings.Join(credits, "|") + `) *: *(.*)$`)
	numbering = source.Pattern(`(?i)^(?:level|puzzle|maze|no\.)? *#?\d+$`)
	quoted    = source.Pattern(`^['‘](.*)['’]$`)
)

// bare returns a line without the semicolon that may mark it as no board.
func bare(line string) string { return strings.TrimPrefix(strings.TrimPrefix(line, ";"), " ") }

// cutHeading parts the lines between two boards into the notes of the first and the heading of the second.
// A heading is the last paragraph. One of several lines must touch its board, or open with a semicolon or a number.
func cutHeading(lines []string, isFirst bool) (notes, heading []string) {
	end := len(lines)
	for end > 0 && lines[end-1] == "" {
		end--
	}
	start := end
	for start > 0 && lines[start-1] != "" {
		start--
	}
	last := lines[start:end]
	switch {
	case len(last) == 0:
	case len(last) == 1 && !keyed().MatchString(bare(last[0])),
		(start > 0 || isFirst) && (end == len(lines) || last[0][0] == ';' || numbering().MatchString(last[0])):
		return lines[:start], last
	}
	return lines, nil
}

// describe returns what a board's heading and notes say. A name in quotes or after "Title:" comes before the heading's first line.
func describe(heading, notes []string) (info level.Info) {
	var label string
	if len(heading) > 0 && !keyed().MatchString(bare(heading[0])) {
		label, heading = strings.TrimSpace(bare(heading[0])), heading[1:]
		if match := quoted().FindStringSubmatch(label); match != nil {
			label = match[1]
		}
	}
	var text []string
	titled := false
	for i, line := range slices.Concat(heading, notes) {
		key, value := "", bare(line)
		if match := keyed().FindStringSubmatch(value); match != nil {
			key, value = strings.ToLower(match[1]), match[2]
		} else if match := quoted().FindStringSubmatch(value); match != nil && i < len(heading) {
			key, value = "title", match[1]
		}
		credit := slices.IndexFunc(credits, func(name string) bool { return strings.EqualFold(name, key) })
		switch {
		case key == "title" && !titled:
			info.Name, titled = value, true
		case credit >= 0 && len(info.Properties) < source.MaxProperties-len(credits):
			info.Properties = append(info.Properties, level.Property{Name: credits[credit], Value: value})
		case key == "" || value != "":
			text = append(text, value)
		}
	}
	if !titled {
		info.Name = label
	} else if label != info.Name && !numbering().MatchString(label) {
		text = slices.Insert(text, 0, label)
	}
	info.Notes = strings.Trim(strings.Join(text, "\n"), "\n")
	return info
}

// inherit gives a puzzle the credits of its collection that it lacks, and the first puzzle the collection's notes too.
func inherit(info, collection level.Info, isFirst bool) level.Info {
	if collection.Name != "" {
		collection.Properties = append(slices.Clip(collection.Properties), level.Property{Name: "Collection", Value: collection.Name})
	}
	for _, name := range credits {
		if value := property(collection, name); value != "" && property(info, name) == "" {
			info.Properties = append(info.Properties, level.Property{Name: name, Value: value})
		}
	}
	if isFirst {
		info.Notes = strings.Trim(collection.Notes+"\n\n"+info.Notes, "\n")
	}
	// Players see no properties, and most collections may be passed on only with their credit.
	if author := property(info, "Author"); author != "" {
		info.PlayerText = "By " + author
	}
	info.Expect.MayGetStuck = true
	return info
}

func property(info level.Info, name string) (value string) {
	for _, p := range info.Properties {
		if p.Name == name {
			value = cmp.Or(value, p.Value)
		}
	}
	return value
}
