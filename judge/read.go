package judge

import (
	"bytes"
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	utf "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"mazewright/fileio"
	"mazewright/internal/words"
	"mazewright/level"
)

// Read reads an input as people really save it; only Validate is strict. The input of Maze With Keys
// or Cross the Maze may also be a level in any other format. The error is a *fileio.Error with the given name.
func (p Problem) Read(r io.Reader, name string) (Input, error) {
	if p == PuzzleRooms {
		return readWidths(r, name)
	}
	options := fileio.ReadOptions{Ends: fileio.AsDoors}
	var text bytes.Buffer
	if p.Default() == CrossTheMaze { // its numbers can pass for a grid of digits, so the judge's format goes first
		options.Format, r = fileio.CrossTheMaze, io.TeeReader(r, &text)
	}
	result, err := fileio.Read(r, name, options)
	if err != nil && p.Default() == CrossTheMaze {
		if other, otherErr := fileio.Read(&text, name, fileio.ReadOptions{}); otherErr == nil && len(other.Pack.At(0).Marks(level.Adventurer)) > 0 {
			result, err = other, nil
		}
	}
	if err != nil {
		return Input{}, err
	}
	if result.Pack.Len() > 1 && !result.Format.HoldsPacks() {
		return Input{}, &fileio.Error{Path: name, Reason: fmt.Sprintf("this holds %d mazes, and an input is one; remove the others", result.Pack.Len())}
	}
	return p.Of(result.Pack.At(0)), nil
}

// decoded undoes a byte-order mark and the encoding that it names.
func decoded(r io.Reader) io.Reader {
	return transform.NewReader(r, utf.BOMOverride(encoding.Nop.NewDecoder()))
}

// readWidths reads the number of rooms and their widths, however they are laid out in lines.
// Lines before and after them that begin with no number are titles, fences or remarks.
func readWidths(r io.Reader, name string) (Input, error) {
	data, err := readBounded(decoded(r))
	if err != nil {
		return Input{}, &fileio.Error{Path: name, Reason: "cannot be read: " + err.Error(), Err: err}
	}
	if len(data) > maxOutput {
		return Input{}, &fileio.Error{Path: name, Reason: "the file is past the limit of 8 MB for a list of widths", Err: fileio.ErrLimit}
	}
	text := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(data))
	failAt := func(offset int, format string, args ...any) (Input, error) {
		before := text[:offset]
		column := utf8.RuneCountInString(before[strings.LastIndexByte(before, '\n')+1:]) + 1
		return Input{}, &fileio.Error{Path: name, Line: strings.Count(before, "\n") + 1, Column: column, Reason: fmt.Sprintf(format, args...)}
	}
	parts := func(r rune) bool {
		return unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) || strings.ContainsRune(",;\"'“”\x1a", r)
	}

	var widths []int
	count, offset := 0, 0
	for line := range strings.Lines(text) {
		first := true
		for field := range strings.FieldsFuncSeq(line, parts) {
			at := offset + strings.Index(text[offset:], field)
			n, err := strconv.Atoi(field)
			if first && len(widths) == count && !strings.ContainsAny(field[:1], "-0123456789") {
				break
			}
			first, offset = false, at+len(field)
			switch {
			case err != nil:
				return failAt(at, "%s is not a whole number; the input is the number of rooms, then the width of each", excerpt([]byte(field)))
			case count == 0 && (n < 1 || n > level.MaxLevels):
				return failAt(at, "the number of rooms is %d; it must be from 1 to %d", n, level.MaxLevels)
			case count == 0:
				count = n
			case len(widths) == count:
				return failAt(at, "the count says %s, but more follows; correct the count or remove this", words.Count(count, "room"))
			case n < 1 || n > level.MaxSide:
				return failAt(at, "the width is %d; it must be from 1 to %d", n, level.MaxSide)
			default:
				widths = append(widths, n)
			}
		}
		offset += strings.IndexByte(text[offset:], '\n') + 1
	}
	switch {
	case count == 0:
		return failAt(0, "there are no numbers; the input is the number of rooms, then the width of each")
	case len(widths) < count:
		return failAt(len(strings.TrimRightFunc(text, parts)), "the count says %s, but the input ends after %s; correct the count or add the rest",
			words.Count(count, "room"), words.Count(len(widths), "width"))
	}
	return OfWidths(widths...), nil
}
