package source

import (
	"bytes"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"
)

// ErrLimit is the cause of every error about input that is past a limit.
var ErrLimit = errors.New("past the limit")

// Error is a fault in a file.
type Error struct {
	Path         string
	Line, Column int // from 1; 0 if the fault has no place
	Reason       string
	Err          error
}

func (e *Error) Error() string {
	if e.Line == 0 {
		return fmt.Sprintf("%s: %s", e.Path, e.Reason)
	}
	return fmt.Sprintf("%s:%d:%d: %s", e.Path, e.Line, e.Column, e.Reason)
}

func (e *Error) Unwrap() error { return e.Err }

// Because records the cause of e, for errors.Is.
func (e *Error) Because(cause error) *Error {
	e.Err = cause
	return e
}

// Errorf returns an error at the start of s.
func (s Span) Errorf(format string, args ...any) *Error {
	e := &Error{Path: s.file.Path, Reason: abridged(fmt.Sprintf(format, args...))}
	if !s.file.binary {
		e.Line, e.Column = s.Line(), s.Column()
	}
	return e
}

// abridged cuts out the middle of a reason that repeats much of the file, as a library's error may.
// The cause is at its start, and the remedy at its end.
func abridged(reason string) string {
	const most, kept = 1000, 200
	if len(reason) <= most {
		return reason
	}
	return strings.ToValidUTF8(reason[:kept]+"…"+reason[len(reason)-kept:], "")
}

// Column returns the number of the character, in its line, at which s starts.
func (s Span) Column() int {
	before := s.file.text[:s.offset]
	return utf8.RuneCount(before[bytes.LastIndexByte(before, '\n')+1:]) + 1
}

// Limitf returns an error at the start of s whose cause is [ErrLimit].
func (s Span) Limitf(format string, args ...any) *Error {
	return s.Errorf(format, args...).Because(ErrLimit)
}

// Line returns the number of the line on which s starts.
// It counts on from the last answer, so asking all the way down a file takes one pass.
func (s Span) Line() int {
	last := &s.file.counted
	if s.offset < last.offset {
		last.offset, last.lineEnds = 0, 0
	}
	last.lineEnds += bytes.Count(s.file.text[last.offset:s.offset], []byte("\n"))
	last.offset = s.offset
	return last.lineEnds + 1
}

// Quote returns text in quotes, cut short enough for a message.
func Quote[Text string | []byte](text Text) string {
	const most = 40
	if len(text) <= most {
		return strconv.Quote(string(text))
	}
	end := most
	for end > 0 && !utf8.RuneStart(text[end]) {
		end--
	}
	return strconv.Quote(string(text[:end]) + "…")
}
