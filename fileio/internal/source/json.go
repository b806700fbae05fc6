package source

import (
	"bytes"
	"errors"
	"io"
	"math"
	"slices"

	"github.com/go-json-experiment/json/jsontext"
)

// JSON reads values one at a time, so that a reader can refuse a file before holding it in memory.
type JSON struct {
	text    Span
	decoder *jsontext.Decoder
}

// ErrEnough is what a callback returns to stop the reading early.
var ErrEnough = errors.New("the rest need not be read")

// NewJSON starts at the beginning of text. [TidyJSON] must have accepted the text.
func NewJSON(text Span) *JSON {
	// The library's check for repeated names keeps every name of a skipped object in memory.
	return &JSON{text, jsontext.NewDecoder(bytes.NewBuffer(text.Text), jsontext.AllowDuplicateNames(true))}
}

// Here returns the text from the next value on.
func (j *JSON) Here() Span {
	i, text := int(j.decoder.InputOffset()), j.text.Text
	for i < len(text) && (text[i] <= ' ' || text[i] == ',' || text[i] == ':') {
		i++
	}
	return j.text.From(i)
}

// Rest returns the text after the last value that was read.
func (j *JSON) Rest() Span { return j.text.From(int(j.decoder.InputOffset())) }

// Peek returns the kind of the next value.
func (j *JSON) Peek() jsontext.Kind { return j.decoder.PeekKind() }

// Raw skips the next value and returns its text.
func (j *JSON) Raw() (Span, error) {
	value, err := j.decoder.ReadValue()
	if err != nil {
		return Span{}, j.syntaxError(err)
	}
	end := int(j.decoder.InputOffset())
	return j.text.To(end).From(end - len(value)), nil
}

// FlatList skips a list, which must be the next value, and returns the text between its brackets.
func (j *JSON) FlatList() (Span, error) {
	list, err := j.Raw()
	if err != nil {
		return list, err
	}
	return list.To(list.Len() - 1).From(1), nil
}

// Skip passes over the next value.
func (j *JSON) Skip() error {
	_, err := j.Raw()
	return err
}

func (j *JSON) syntaxError(err error) error {
	e, ok := errors.AsType[*jsontext.SyntacticError](err)
	if !ok || errors.Is(err, io.ErrUnexpectedEOF) {
		return j.text.endsTooSoon()
	}
	return j.text.From(min(int(e.ByteOffset), j.text.Len())).broken(e.Err)
}

func (s Span) endsTooSoon() error {
	return s.Trim().End().Errorf("the JSON ends too soon; the file may have been cut short")
}

func (s Span) broken(cause error) error {
	return s.Errorf("the JSON is broken: %v; mend it here", cause)
}

func (s Span) tooDeep() error {
	return s.Limitf("the JSON is past the limit of %d levels of nesting", MaxNesting)
}

func (j *JSON) token(want string, kinds ...jsontext.Kind) (jsontext.Token, error) {
	place := j.Here()
	token, err := j.decoder.ReadToken()
	if err != nil {
		return token, j.syntaxError(err)
	}
	if !slices.Contains(kinds, token.Kind()) {
		return token, place.Errorf("this must be %s", want)
	}
	return token, nil
}

// Object calls member with each name and its place; member must read or skip the value.
func (j *JSON) Object(member func(name string, place Span) error) error {
	return j.each("an object, in { }", '{', '}', func() error {
		place := j.Here()
		name, err := j.String()
		if err != nil {
			return err
		}
		return member(name, place)
	})
}

// Array calls element at each value, which it must read or skip.
func (j *JSON) Array(element func() error) error { return j.each("a list, in [ ]", '[', ']', element) }

func (j *JSON) each(want string, opener, closer jsontext.Kind, read func() error) error {
	if j.decoder.StackDepth() >= MaxNesting {
		return j.Here().tooDeep()
	}
	_, err := j.token(want, opener)
	for err == nil && j.Peek() != closer {
		err = read()
	}
	if err == nil {
		_, err = j.token(want, closer)
	}
	return err
}

// String reads a string.
func (j *JSON) String() (string, error) {
	token, err := j.token("text, in quotes", '"')
	if err != nil {
		return "", err
	}
	return token.String(), nil
}

// StringText reads a string without copying it, unless it has escapes; places after an escape are a little off.
func (j *JSON) StringText() (Span, error) {
	if j.Peek() != '"' {
		_, err := j.String()
		return Span{}, err
	}
	raw, err := j.Raw()
	if err != nil {
		return raw, err
	}
	text := raw.From(1).To(raw.Len() - 2)
	if bytes.IndexByte(text.Text, '\\') >= 0 {
		text.Text, _ = jsontext.AppendUnquote(make([]byte, 0, raw.Len()), raw.Text) // the decoder has checked it
	}
	return text, nil
}

// Bool reads true or false.
func (j *JSON) Bool() (bool, error) {
	token, err := j.token("true or false", 't', 'f')
	return err == nil && token.Bool(), err
}

// Float reads a number, kept within a range where sums and products stay finite.
func (j *JSON) Float() (float64, error) {
	token, err := j.token("a number", '0')
	if err != nil {
		return 0, err
	}
	n, _ := token.Float()
	return max(-1<<53, min(n, 1<<53)), nil
}

// Int reads a whole number.
func (j *JSON) Int() (int, error) {
	place := j.Here()
	token, err := j.token("a whole number", '0')
	if err != nil {
		return 0, err
	}
	if n, err := token.Int(); err == nil {
		return int(n), nil
	}
	if f, _ := token.Float(); f == math.Trunc(f) && math.Abs(f) < 1<<53 {
		return int(f), nil
	}
	return 0, place.Errorf("this must be a whole number of an ordinary size")
}

// AppendJSONString appends text in quotes. Bytes that are not UTF-8 become U+FFFD.
func AppendJSONString(dst []byte, text string) []byte {
	dst, _ = jsontext.AppendQuote(dst, text) // the error only reports such bytes
	return dst
}
