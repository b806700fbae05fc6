package judge

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"mazewright/internal/contest"
)

// ParseWidths reads a list of room widths as a person types it, such as "1-6, 12, 100".
// The list keeps its order and its repeats, and is within the judge's limits.
func ParseWidths(typed string) ([]int, error) {
	dashes := regexp.MustCompile(`\s*(?:\p{Pd}|−|\.\.+|…|to)\s*`)
	items := strings.FieldsFunc(dashes.ReplaceAllString(typed, "-"), func(r rune) bool {
		return unicode.IsSpace(r) || strings.ContainsRune(",;，", r)
	})
	if len(items) == 0 {
		return nil, errors.New(`there are no widths; write a list such as "1-6, 12, 100"`)
	}
	var widths []int
	for _, item := range items {
		from, to, isRange := strings.Cut(item, "-")
		if !isRange {
			to = from
		}
		first, errFirst := strconv.Atoi(from)
		last, errLast := strconv.Atoi(to)
		switch {
		case errFirst != nil || errLast != nil:
			return nil, fmt.Errorf("%s is neither a width nor a range such as 1-6", excerpt([]byte(item)))
		case min(first, last) < 1 || max(first, last) > contest.MaxRoomWidth:
			return nil, fmt.Errorf("%s is outside the judge's widths, 1 to %d", item, contest.MaxRoomWidth)
		case first > last:
			return nil, fmt.Errorf("%s runs backwards; write %d-%d", item, last, first)
		}
		widths = append(widths, span(first, last)...)
		if len(widths) > contest.MaxRooms {
			return nil, fmt.Errorf("%s makes it %d rooms; the judge allows %d in one input", item, len(widths), contest.MaxRooms)
		}
	}
	return widths, nil
}

// span returns the numbers from first to last.
func span(first, last int) []int {
	var numbers []int
	for n := first; n <= last; n++ {
		numbers = append(numbers, n)
	}
	return numbers
}

// SplitCommand splits a typed command line into the program and its arguments. Spaces part them,
// except inside single or double quotes. Nothing is expanded, and a backslash is an ordinary
// character, as Windows paths need. What only a shell could do is an error.
func SplitCommand(typed string) ([]string, error) {
	closers := map[rune]rune{'"': '"', '\'': '\'', '“': '”', '‘': '’'}
	var args []string
	var word strings.Builder
	var closer rune // of the quote that is open
	inWord := false
	for _, r := range typed + " " {
		switch {
		case closer != 0 && r == closer:
			closer = 0
		case closer != 0:
			word.WriteRune(r)
		case closers[r] != 0:
			closer, inWord = closers[r], true
		case strings.ContainsRune("<>|&;", r):
			return nil, fmt.Errorf("%c needs a shell, and none is used; give one program and its arguments, and quote any that holds this character", r)
		case !unicode.IsSpace(r):
			word.WriteRune(r)
			inWord = true
		case inWord:
			args, inWord = append(args, word.String()), false
			word.Reset()
		}
	}
	if closer != 0 {
		return nil, fmt.Errorf("a quote is not closed; add %c", closer)
	}
	if len(args) == 0 || args[0] == "" {
		return nil, errors.New("the command is empty; name the program to run, such as: python3 solution.py")
	}
	return args, nil
}

// JoinCommand writes arguments as a line that SplitCommand reads back, for a program picked in a dialog.
func JoinCommand(args ...string) string {
	quoted := make([]string, len(args))
	for i, arg := range args {
		quoted[i] = arg
		if arg == "" || strings.ContainsAny(arg, `"'“‘<>|&;`) || strings.ContainsFunc(arg, unicode.IsSpace) {
			quoted[i] = `"` + strings.ReplaceAll(arg, `"`, `"'"'"`) + `"`
		}
	}
	return strings.Join(quoted, " ")
}
