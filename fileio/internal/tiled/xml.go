package tiled

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"image"
	"io"
	"math"
	"strconv"
	"strings"

	"mazewright/fileio/internal/art"
	"mazewright/fileio/internal/source"
)

// xmlReader walks elements. The decoder takes single bytes from the reader and so never reads ahead,
// which lets the bulk of a map, its tiles, be stepped over without passing through it.
type xmlReader struct {
	text    source.Span
	reader  *bytes.Reader
	decoder *xml.Decoder
	depth   int
}

func newXMLReader(text source.Span) *xmlReader {
	x := &xmlReader{text: text, reader: bytes.NewReader(text.Text)}
	x.decoder = xml.NewDecoder(x.reader)
	// The text is UTF-8 by now, whatever its declaration says.
	x.decoder.CharsetReader = func(_ string, r io.Reader) (io.Reader, error) { return r, nil }
	return x
}

func (x *xmlReader) rest() source.Span { return x.text.From(x.text.Len() - x.reader.Len()) }

type element struct {
	name       string
	attributes []xml.Attr
	place      source.Span
	err        error // the first attribute that was no number
}

// content reads to the end of the open element, or else of the text, calling child at the start of each element in it.
// It skips what child leaves unread, and adds the characters between the children to text, if given.
func (x *xmlReader) content(text *[]byte, child func(*element) error) error {
	for depth := x.depth; x.depth >= depth; {
		token, err := x.decoder.Token()
		if err == io.EOF { // inside an element it would be a syntax error
			return nil
		}
		if err != nil {
			return x.syntaxError(err)
		}
		switch t := token.(type) {
		case xml.CharData:
			if text != nil && x.depth == depth {
				*text = append(*text, t...)
			}
		case xml.EndElement:
			x.depth--
		case xml.StartElement:
			e := element{name: t.Name.Local, attributes: t.Attr, place: x.text.From(bytes.LastIndexByte(x.text.Before(x.rest()).Text, '<'))}
			x.depth++
			if x.depth > source.MaxNesting {
				return e.place.Limitf("the XML is past the limit of %d levels of nesting", source.MaxNesting)
			}
			if child != nil && x.depth == depth+1 {
				err := child(&e)
				if err != nil || e.err != nil {
					return cmp.Or(e.err, err)
				}
			}
		}
	}
	return nil
}

func (x *xmlReader) children(child func(*element) error) error { return x.content(nil, child) }

// peekData returns the content of the element that was just opened.
func (x *xmlReader) peekData(endTag string) source.Span {
	data := x.rest()
	if bytes.HasSuffix(x.text.Before(data).Text, []byte("/>")) {
		return data.To(0)
	}
	if end := bytes.Index(data.Text, []byte(endTag)); end >= 0 {
		return data.To(end)
	}
	return data
}

// skipData is peekData that also steps over the content.
func (x *xmlReader) skipData(endTag string) source.Span {
	data := x.peekData(endTag)
	x.reader.Seek(int64(data.Len()), io.SeekCurrent)
	return data
}

func (x *xmlReader) syntaxError(err error) error {
	reason := err.Error()
	if e, ok := errors.AsType[*xml.SyntaxError](err); ok {
		reason = e.Msg
	}
	if strings.HasPrefix(reason, "unexpected EOF") {
		return x.endsTooSoon(err)
	}
	return x.rest().Errorf("the XML is broken: %.200s; mend it here", reason)
}

func (x *xmlReader) endsTooSoon(cause error) error {
	return x.text.Trim().End().Errorf("the XML ends too soon; the file may have been cut short").Because(cause)
}

var errRootRead = errors.New("the root element has been read")

// root reads the document's element, which must have the given name.
func (x *xmlReader) root(name string, read func(*element) error) error {
	err := x.children(func(e *element) error {
		if e.name == name {
			return cmp.Or(read(e), errRootRead)
		}
		if e.name == "tileset" || e.name == "template" {
			return e.place.Errorf("this is a Tiled %s, not a %s; open a map that uses it", e.name, name)
		}
		return e.place.Errorf("this XML holds %s, not a Tiled %s; choose a file that holds a level", source.Quote(e.name), name)
	})
	switch err {
	case errRootRead:
		return nil
	case nil:
		return x.endsTooSoon(io.EOF)
	}
	return err
}

func (e *element) text(name string) string {
	for _, a := range e.attributes {
		if a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}

func (e *element) float(name string) float64 {
	text := strings.TrimSpace(e.text(name))
	if text == "" {
		return 0
	}
	n, err := strconv.ParseFloat(text, 64)
	if err != nil || !(math.Abs(n) < 1<<53) {
		e.err = cmp.Or(e.err, error(e.place.Errorf("the %s of this %s is %s, and must be a number", name, e.name, source.Quote(text))))
		return 0
	}
	return n
}

func (e *element) int(name string) int            { return int(e.float(name)) }
func (e *element) point(x, y string) art.Point    { return art.Point{X: e.float(x), Y: e.float(y)} }
func (e *element) pixels(x, y string) image.Point { return image.Pt(e.int(x), e.int(y)) }

// optional returns a number only if the element gives it.
func (e *element) optional(name string) *float64 {
	if e.text(name) == "" {
		return nil
	}
	return new(e.float(name))
}

// typeName reads both spellings: Tiled 1.9 alone calls the type "class".
func (e *element) typeName() string { return cmp.Or(e.text("type"), e.text("class")) }
