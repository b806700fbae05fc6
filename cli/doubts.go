package cli

import (
	"fmt"
	"strings"
	"unicode"

	"mazewright/fileio/legend"
	"mazewright/internal/words"
	"mazewright/level"
)

// doubts returns those about the reading of the level.
func (s source) doubts() []legend.Doubt { return legend.DoubtsOf(s.file.Doubts, s.number-1) }

// inDoubt reports whether nothing about the level can count as proved.
func (s source) inDoubt() bool { return len(s.doubts()) > 0 }

// doubtRecord is an entry of the JSON field "doubts".
type doubtRecord struct {
	Symbol  string       `json:"symbol"`
	Message string       `json:"message"`
	Cells   []level.Cell `json:"cells"`
	Answers []string     `json:"answers"` // each a legend that settles it
}

func doubtRecords(doubts []legend.Doubt) []doubtRecord {
	records := []doubtRecord{}
	for _, d := range doubts {
		records = append(records, doubtRecord{d.Symbol, d.Message, append([]level.Cell{}, d.Cells...), answersOf(d)})
	}
	return records
}

func answersOf(d legend.Doubt) []string {
	answers := []string{}
	for _, a := range d.Answers {
		answers = append(answers, a.Entries.String())
	}
	return answers
}

// describeDoubt adds the entries of a legend that would settle it.
func describeDoubt(d legend.Doubt) string {
	var answers []string
	for _, a := range answersOf(d) {
		answers = append(answers, shellQuoted(a))
	}
	if len(answers) == 0 || d.InFile {
		return printable(d.Message)
	}
	return printable(fmt.Sprintf("%s A legend can say %s.", d.Message, words.List(answers, "or")))
}

// printable keeps the names in a file from breaking a line, or from being taken for a terminal's commands.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, text)
}

func shellQuoted(text string) string { return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'" }

// remarkDoubts is for the commands that do not list them among their results.
func (con *console) remarkDoubts(sources []source) {
	const most = 8
	var sentences []string
	said := map[string]bool{}
	for _, from := range sources {
		for _, d := range from.doubts() {
			if !said[d.Message] {
				said[d.Message], sentences = true, append(sentences, describeDoubt(d))
			}
		}
	}
	for _, sentence := range abridged(sentences, most) {
		con.remark(inputName(sources[0].path), "In doubt: "+sentence)
	}
}
