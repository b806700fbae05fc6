package source

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"regexp"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/tailscale/hujson"
)

// These bound JSON that needs tidying, since hujson builds a tree of its values by recursion, and copies its text.
const (
	maxTidiedValues = 500_000
	maxTidiedBytes  = 16 << 20
)

// TidyJSON mends in place what people and word processors do to the first JSON value in s: comments,
// a comma after the last item, typographic quotes and no-break spaces. Nothing moves.
func TidyJSON(s Span) error {
	if s.Empty() || s.file.tidied == &s.Text[0] {
		return nil
	}
	_, err := NewJSON(s).decoder.ReadValue()
	if e, ok := errors.AsType[*jsontext.SyntacticError](err); ok && count([]byte(e.JSONPointer), "/") >= MaxNesting {
		return s.From(int(e.ByteOffset)).tooDeep()
	}
	if err != nil && s.Len() <= maxTidiedBytes && count(s.Text, ",[{") <= maxTidiedValues {
		StraightenJSON(s)
		value, err := hujson.Parse(s.Text)
		if value.EndOffset == 0 { // otherwise any fault lies in the remarks after the value
			return s.hujsonError(err)
		}
		slashes := count(s.Text, "/")
		value.Standardize()
		copy(s.Text, value.Pack())
		s.file.lostComments = s.file.lostComments || count(s.Text, "/") < slashes
	}
	s.file.tidied = &s.Text[0]
	return nil
}

// StraightenJSON is the part of [TidyJSON] that leaves comments and commas alone.
func StraightenJSON(s Span) { straightenQuotes(s.Text, jsonStrings()) }

func count(text []byte, chars string) (n int) {
	for _, char := range []byte(chars) {
		n += bytes.Count(text, []byte{char})
	}
	return n
}

// hujsonError takes the place from the text of the error, which has no field for it.
func (s Span) hujsonError(err error) error {
	var line, column int
	if n, _ := fmt.Sscanf(err.Error(), "hujson: line %d, column %d", &line, &column); n < 2 || errors.Is(err, io.ErrUnexpectedEOF) {
		return s.endsTooSoon()
	}
	for range line - 1 {
		_, s, _ = s.Cut('\n')
	}
	return s.From(column - 1).broken(errors.Unwrap(err))
}

// LostComments reports whether [TidyJSON] has removed a comment from the file.
func (f *File) LostComments() bool { return f.lostComments }

// Each pattern's group is what may need mending. Straight strings and comments match only to be passed over.
var (
	jsonStrings   = Pattern(`"(?:[^"\\]|\\.)*"|//.*|(“(?:[^”\\]|\\.)*”|\x{a0})`)
	xmlAttributes = Pattern(`=(“[^”]*”)`)
)

// straightenQuotes pads each new quote with spaces, so that nothing moves.
func straightenQuotes(text []byte, pattern *regexp.Regexp) {
	if !bytes.Contains(text, []byte("“")) && !bytes.Contains(text, []byte("\u00a0")) {
		return
	}
	for _, match := range pattern.FindAllSubmatchIndex(text, maxTidiedValues) {
		if from, to := match[2], match[3]; to-from == len("\u00a0") {
			copy(text[from:], "  ")
		} else if from >= 0 {
			copy(text[from:], `  "`)
			copy(text[to-len("”"):], `"  `)
		}
	}
}

// TidyXML straightens the quotes around attributes in place, if a word processor has curled the first.
func TidyXML(s Span) {
	if _, first, _ := s.Cut('='); first.HasPrefix("“") {
		straightenQuotes(s.Text, xmlAttributes())
	}
}
