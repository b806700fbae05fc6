package source

import (
	"bytes"
	"iter"
	"slices"
	"strconv"
	"unicode"
	"unicode/utf8"
)

// Span is a stretch of a file's text that knows its place.
type Span struct {
	Text   []byte
	file   *File
	offset int
}

// Path returns the path of the file.
func (s Span) Path() string { return s.file.Path }

// Len returns the length in bytes.
func (s Span) Len() int { return len(s.Text) }

// Empty reports whether s holds no text.
func (s Span) Empty() bool { return len(s.Text) == 0 }

// From returns s from byte i on.
func (s Span) From(i int) Span { return Span{s.Text[i:], s.file, s.offset + i} }

// To returns the first n bytes of s.
func (s Span) To(n int) Span { return Span{s.Text[:n], s.file, s.offset} }

// End returns the empty span that follows s.
func (s Span) End() Span { return s.From(len(s.Text)) }

// Before returns the part of s that precedes inner, which lies in s.
func (s Span) Before(inner Span) Span { return s.To(inner.offset - s.offset) }

// Since returns s from the start of inner, which lies in s.
func (s Span) Since(inner Span) Span { return s.From(inner.offset - s.offset) }

// HasPrefix reports whether s starts with prefix, in either letter case.
func (s Span) HasPrefix(prefix string) bool {
	return len(s.Text) >= len(prefix) && bytes.EqualFold(s.Text[:len(prefix)], []byte(prefix))
}

// Is reports whether s is word, in either letter case.
func (s Span) Is(word string) bool { return len(s.Text) == len(word) && s.HasPrefix(word) }

// IsInvisible reports whether r takes up no room. Web pages and joined files leave such characters behind.
func IsInvisible(r rune) bool {
	return r >= 0x200b && r <= 0x200f || r == 0x2060 || r == 0xfe0f || r == 0xfeff || r == 0x1a
}

// IsBlank reports whether r is a space of any kind, or invisible.
func IsBlank(r rune) bool { return (r <= ' ' || r > '~') && isBlank(r) }

func isBlank(r rune) bool { return unicode.IsSpace(r) || IsInvisible(r) }

// TrimLeft returns s without its leading blanks.
func (s Span) TrimLeft() Span {
	if len(s.Text) > 0 && isPrintable(s.Text[0]) {
		return s
	}
	i := 0
	for i < len(s.Text) {
		if b := s.Text[i]; b == ' ' || b == '\n' || b == '\t' {
			i++
		} else if r, size := utf8.DecodeRune(s.Text[i:]); IsBlank(r) {
			i += size
		} else {
			break
		}
	}
	return s.From(i)
}

// Trim returns s without blanks at either end.
func (s Span) Trim() Span {
	s = s.TrimLeft()
	if len(s.Text) > 0 && isPrintable(s.Text[len(s.Text)-1]) {
		return s
	}
	return s.To(len(bytes.TrimRightFunc(s.Text, IsBlank)))
}

// isPrintable spares most lines the decoding of their ends.
func isPrintable(b byte) bool { return ' ' < b && b <= '~' }

// Cut splits s around the first sep. If there is none, after is empty.
func (s Span) Cut(sep byte) (before, after Span, found bool) {
	i := bytes.IndexByte(s.Text, sep)
	if i < 0 {
		return s, s.End(), false
	}
	return s.To(i), s.From(i + 1), true
}

// NextLine returns the first line that is not blank, with its indentation, and the text after it.
// The line is empty if there is none.
func (s Span) NextLine() (line, rest Span) {
	first := s.TrimLeft()
	if first.Empty() {
		return first, first
	}
	line, rest, _ = s.From(bytes.LastIndexByte(s.Before(first).Text, '\n') + 1).Cut('\n')
	return line, rest
}

// Lines yields the lines that are not blank, with their indentation.
func (s Span) Lines() iter.Seq[Span] {
	return func(yield func(Span) bool) {
		for line, rest := s.NextLine(); !line.Empty() && yield(line); {
			line, rest = rest.NextLine()
		}
	}
}

// NextField returns the first run of characters between blanks, commas and semicolons, and the text after it.
// The field is empty if there is none.
func (s Span) NextField() (field, rest Span) {
	s = s.From(len(s.Text) - len(bytes.TrimLeftFunc(s.Text, partsFields)))
	end := bytes.IndexFunc(s.Text, partsFields)
	if end < 0 {
		end = len(s.Text)
	}
	return s.To(end), s.From(end)
}

// LastField is [Span.NextField] from the other end.
func (s Span) LastField() (rest, field Span) {
	s = s.TrimFields()
	rest = s.To(len(bytes.TrimRightFunc(s.Text, func(r rune) bool { return !partsFields(r) })))
	return rest, s.From(rest.Len())
}

// TrimFields returns s from its first field to its last.
func (s Span) TrimFields() Span { return s.TrimFunc(partsFields) }

// TrimFunc returns s without the characters at either end for which drop is true.
func (s Span) TrimFunc(drop func(rune) bool) Span {
	s = s.From(len(s.Text) - len(bytes.TrimLeftFunc(s.Text, drop)))
	return s.To(len(bytes.TrimRightFunc(s.Text, drop)))
}

func partsFields(r rune) bool { return r == ',' || r == ';' || IsBlank(r) }

// Int reads s as a whole number. One that is too large comes back as the largest, for a limit to refuse.
func (s Span) Int() (int, bool) {
	digits := bytes.TrimPrefix(s.Text, []byte("-"))
	if len(digits) == 0 || len(digits) > 30 || slices.ContainsFunc(digits, func(b byte) bool { return b < '0' || b > '9' }) {
		return 0, false
	}
	n, _ := strconv.ParseInt(string(s.Text), 10, 32)
	return int(n), true
}

// Ints reads s as fields that are all whole numbers, and returns up to most of them. It returns nil for other text.
func (s Span) Ints(most int) []int {
	var numbers []int
	for field, rest := s.NextField(); !field.Empty() && len(numbers) < most; field, rest = rest.NextField() {
		n, ok := field.Int()
		if !ok {
			return nil
		}
		numbers = append(numbers, n)
	}
	return numbers
}
