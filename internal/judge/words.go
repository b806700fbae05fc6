package judge

import (
	"bytes"
	"fmt"
	"strconv"
)

// words is a contestant's output, read as judges read it: as words parted by any ASCII white space.
type words struct {
	next []byte // the word that take returns; empty at the end
	line int    // of that word, from 1
	rest []byte
}

func newWords(output []byte) *words {
	w := &words{line: 1, rest: output}
	w.take()
	return w
}

func (w *words) take() []byte {
	const space = " \t\n\r\v\f"
	word, text := w.next, bytes.TrimLeft(w.rest, space)
	w.line += bytes.Count(w.rest[:len(w.rest)-len(text)], []byte("\n"))
	end := bytes.IndexAny(text, space)
	if end < 0 {
		end = len(text)
	}
	w.next, w.rest = text[:end], text[end:]
	return word
}

// number takes a whole number of up to nine digits, with no sign and no leading zero.
func (w *words) number(what string) (int, error) {
	if len(w.next) <= 9 {
		if n, err := strconv.Atoi(string(w.next)); err == nil && n >= 0 && strconv.Itoa(n) == string(w.next) {
			w.take()
			return n, nil
		}
	}
	return 0, w.expected(what)
}

// expected is the fault of finding the next word in place of what.
func (w *words) expected(what string) error {
	if len(w.next) == 0 {
		return fmt.Errorf("the output ends before %s", what)
	}
	return fmt.Errorf("line %d: expected %s, found %s", w.line, what, excerpt(w.next))
}

// finish turns an accepted report into a wrong one if the output goes on.
func (w *words) finish(r Report) Report {
	if r.Verdict == Accepted && len(w.next) > 0 {
		return r.wrong("%v", w.expected("the end of the output"))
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
