// Package strict holds judge inputs to the judges' formats and limits, byte for byte.
package strict

import (
	"bytes"
	"fmt"
	"strconv"
	"unicode/utf8"
)

// Breach is the first place where an input leaves the judge's format or limits.
type Breach struct {
	Line, Column int // counted from 1
	Reason       string
}

func (b *Breach) Error() string { return fmt.Sprintf("%d:%d: %s", b.Line, b.Column, b.Reason) }

// scanner steps through an input. It keeps the first breach, and reads nothing after it.
type scanner struct {
	text   []byte
	at     int
	breach *Breach
}

func (s *scanner) ok() bool { return s.breach == nil }

func (s *scanner) failAt(offset int, format string, args ...any) {
	if s.ok() {
		before := s.text[:offset]
		s.breach = &Breach{
			Line:   bytes.Count(before, []byte("\n")) + 1,
			Column: offset - bytes.LastIndexByte(before, '\n'),
			Reason: fmt.Sprintf(format, args...),
		}
	}
}

// failExpecting reports that something else than what comes next.
func (s *scanner) failExpecting(what string) {
	s.failAt(s.at, "expected %s, found %s", what, describe(s.text[s.at:]))
}

// accept steps over b if it comes next.
func (s *scanner) accept(b byte) bool {
	found := s.ok() && s.at < len(s.text) && s.text[s.at] == b
	if found {
		s.at++
	}
	return found
}

func (s *scanner) expect(b byte) {
	if !s.accept(b) {
		s.failExpecting(describe([]byte{b}))
	}
}

// number reads a whole number from 1 to most, and then the byte after. It returns 0 after a breach.
func (s *scanner) number(what string, most int, after byte) int {
	start := s.at
	s.accept('-')
	firstDigit := s.at
	for s.ok() && s.at < len(s.text) && '0' <= s.text[s.at] && s.text[s.at] <= '9' {
		s.at++
	}
	digits := string(s.text[start:min(s.at, start+20)])
	n, err := strconv.Atoi(digits)
	switch {
	case s.at == firstDigit:
		s.at = start
		s.failExpecting(what)
	case s.text[firstDigit] == '0' && s.at > firstDigit+1:
		s.failAt(start, "%s has a leading zero; remove it", what)
	case err != nil:
		s.failAt(start, "%s is far too large; the judge allows 1 to %d", what, most)
	case n < 1 || n > most:
		s.failAt(start, "%s is %d; the judge allows 1 to %d", what, n, most)
	}
	s.expect(after)
	if !s.ok() {
		return 0
	}
	return n
}

// finish expects the end of the input, and returns the first breach.
func (s *scanner) finish(after string) error {
	if s.at < len(s.text) {
		s.failExpecting("the end of the file after " + after)
	}
	if s.ok() {
		return nil
	}
	return s.breach
}

// describe names what rest begins with, so that invisible characters show.
func describe(rest []byte) string {
	r, size := utf8.DecodeRune(rest)
	switch {
	case size == 0:
		return "the end of the file"
	case r == '\n':
		return "a line break"
	case r == ' ':
		return "a space"
	case r == '\t':
		return "a tab"
	case r == '\r':
		return "a carriage return; save the file with Unix (LF) line endings"
	case r == '\uFEFF', bytes.HasPrefix(rest, []byte("\xff\xfe")), bytes.HasPrefix(rest, []byte("\xfe\xff")):
		return "a byte-order mark; save the file as UTF-8 without one"
	case r == utf8.RuneError:
		return fmt.Sprintf("the byte 0x%02X", rest[0])
	}
	return strconv.QuoteRune(r)
}
