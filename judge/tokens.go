package judge

import (
	"bytes"
	"fmt"
	"strconv"
)

// tokens is a contestant's output, read as judges read it: as words parted by any ASCII white space.
type tokens struct {
	next []byte // the word that take returns; empty at the end
	line int    // of that word, from 1
	rest []byte
}

func newTokens(output []byte) *tokens {
	t := &tokens{line: 1, rest: output}
	t.take()
	return t
}

func (t *tokens) take() []byte {
	const space = " \t\n\r\v\f"
	word, text := t.next, bytes.TrimLeft(t.rest, space)
	t.line += bytes.Count(t.rest[:len(t.rest)-len(text)], []byte("\n"))
	end := bytes.IndexAny(text, space)
	if end < 0 {
		end = len(text)
	}
	t.next, t.rest = text[:end], text[end:]
	return word
}

// number takes a whole number of up to nine digits, with no sign and no leading zero.
func (t *tokens) number(what string) (int, error) {
	if len(t.next) <= 9 {
		if n, err := strconv.Atoi(string(t.next)); err == nil && n >= 0 && strconv.Itoa(n) == string(t.next) {
			t.take()
			return n, nil
		}
	}
	return 0, t.expected(what)
}

// expected is the fault of finding the next word in place of what.
func (t *tokens) expected(what string) error {
	if len(t.next) == 0 {
		return fmt.Errorf("the output ends before %s", what)
	}
	return fmt.Errorf("line %d: expected %s, found %s", t.line, what, excerpt(t.next))
}

// finish turns an accepted report into a wrong one if the output goes on.
func (t *tokens) finish(r Report) Report {
	if r.Verdict == Accepted && len(t.next) > 0 {
		return r.wrong("%v", t.expected("the end of the output"))
	}
	return r
}

// excerpt quotes the beginning of a word, so that no output can flood or steer a terminal.
func excerpt(word []byte) string {
	const most = 24
	if len(word) > most {
		return strconv.Quote(string(word[:most])) + "..."
	}
	return strconv.Quote(string(word))
}
