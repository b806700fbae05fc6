// Package source turns a file's bytes into text, and keeps track of places in it for error messages.
package source

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"runtime"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// The limits that all formats share.
const (
	MaxBytes      = 64 << 20
	MaxNesting    = 100
	MaxProperties = 10_000 // in a level
)

// File is the text of a file: UTF-8, with LF line ends and no byte-order mark.
type File struct {
	Path string
	text []byte

	counted      struct{ offset, lineEnds int }
	tidied       *byte // where TidyJSON has already been
	lostComments bool
}

// Open reads the file at path. Errors are of type [*Error].
func Open(path string) (*File, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, unreadable(path, err)
	}
	defer f.Close()
	return Read(f, path)
}

// OpenReferenced is [Open] for a path that another file names, which must not lead to a pipe or a device.
func OpenReferenced(path string) (*File, error) {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return nil, &Error{Path: path, Reason: "this is not an ordinary file"}
	}
	return Open(path)
}

// Read reads r to its end. Errors are of type [*Error].
func Read(r io.Reader, path string) (*File, error) {
	data, err := readAll(r)
	if err == nil {
		data, err = decode(data)
	}
	if errors.Is(err, ErrLimit) {
		return nil, &Error{Path: path, Reason: "the file is past the limit of 64 MB; split it into smaller files", Err: err}
	}
	if err != nil {
		return nil, unreadable(path, err)
	}
	f := &File{Path: path, text: unifyLineEnds(data)}
	if bytes.HasPrefix(f.text, []byte("PK\x03\x04")) {
		return nil, f.All().Errorf("this is a zip archive or a workbook; unpack it, or save the sheet as CSV")
	}
	if i := bytes.IndexByte(f.text, 0); i >= 0 {
		return nil, f.All().From(i).Errorf("this is a binary file, not text; choose a file that holds a level")
	}
	return f, nil
}

// All returns the whole text.
func (f *File) All() Span { return Span{Text: f.text, file: f} }

func unreadable(path string, err error) *Error {
	reason := fmt.Sprintf("cannot be read: %v", Cause(err))
	if errors.Is(err, fs.ErrNotExist) {
		reason = "no such file; check the name and the folder"
	}
	return &Error{Path: path, Reason: reason, Err: err}
}

// Cause strips the operation and the path from an error of the file system.
func Cause(err error) error {
	if e, ok := errors.AsType[*fs.PathError](err); ok {
		return e.Err
	}
	if e, ok := errors.AsType[*os.LinkError](err); ok {
		return e.Err
	}
	return err
}

// readAll allocates once for a file of known size. A stream is gathered in pieces that are joined only
// once it has ended, so refusing an endless one costs no more memory than the limit.
func readAll(r io.Reader) ([]byte, error) {
	size := 4 << 10
	if f, ok := r.(fs.File); ok {
		if info, err := f.Stat(); err == nil && info.Mode().IsRegular() {
			if info.Size() > MaxBytes {
				return nil, ErrLimit
			}
			size = int(info.Size()) + 1
		}
	}
	var pieces [][]byte
	for total := 0; total <= MaxBytes; size = min(total, 1<<20) {
		piece := make([]byte, size)
		n, err := fill(r, piece)
		pieces, total = append(pieces, piece[:n]), total+n
		switch {
		case err == nil || total > MaxBytes:
		case err != io.EOF:
			return nil, err
		case len(pieces) == 1:
			return pieces[0], nil
		default:
			data := bytes.Join(pieces, nil)
			if total > MaxBytes/4 {
				runtime.GC() // or the collector, having counted the pieces as live, lets the heap grow to four times the file
			}
			return data, nil
		}
	}
	return nil, ErrLimit
}

// fill differs from io.ReadFull in telling the end of r from a reader's own io.ErrUnexpectedEOF.
func fill(r io.Reader, buf []byte) (n int, err error) {
	for n < len(buf) && err == nil {
		var more int
		more, err = r.Read(buf[n:])
		n += more
	}
	return n, err
}

func decode(data []byte) ([]byte, error) {
	var from encoding.Encoding
	switch {
	case bytes.HasPrefix(data, []byte("\xfe\xff")), len(data) >= 2 && data[0] == 0 && data[1] != 0:
		from = unicode.UTF16(unicode.BigEndian, unicode.UseBOM)
	case bytes.HasPrefix(data, []byte("\xff\xfe")), len(data) >= 2 && data[0] != 0 && data[1] == 0:
		from = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	default:
		data = bytes.TrimPrefix(data, []byte("\ufeff"))
		if utf8.Valid(data) || bytes.IndexByte(data, 0) >= 0 {
			return data, nil
		}
		from = charmap.Windows1252
	}
	return readAll(transform.NewReader(bytes.NewReader(data), from.NewDecoder()))
}

// unifyLineEnds works in place, since the text may be as large as the limit.
func unifyLineEnds(text []byte) []byte {
	n := bytes.IndexByte(text, '\r')
	if n < 0 {
		return text
	}
	afterCR := false
	for _, b := range text[n:] {
		if b == '\r' {
			text[n] = '\n'
			n++
		} else if b != '\n' || !afterCR {
			text[n] = b
			n++
		}
		afterCR = b == '\r'
	}
	return text[:n]
}
