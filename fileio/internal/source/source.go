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
	"slices"
	"unicode/utf8"

	"golang.org/x/net/html/charset"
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
	Path    string
	LineEnd string // as the file has its first, if that is not LF
	Marked  bool   // whether it has the byte-order mark of UTF-8

	binary bool
	text   []byte

	counted      struct{ offset, lineEnds int }
	tidied       *byte // where TidyJSON has already been
	lostComments bool
}

// Open reads the file at path as text. Errors are of type [*Error].
func Open(path string) (*File, error) {
	data, err := OpenBytes(path)
	if err != nil {
		return nil, err
	}
	return Decode(data, path)
}

// OpenBytes is [ReadBytes] for the file at path.
func OpenBytes(path string) ([]byte, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, unreadable(path, err)
	}
	defer f.Close()
	return ReadBytes(f, path)
}

// OpenReferenced is [Open] for a path that another file names, which must not lead to a pipe or a device.
func OpenReferenced(path string) (*File, error) {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return nil, &Error{Path: path, Reason: "this is not an ordinary file"}
	}
	return Open(path)
}

// ReadBytes reads r to its end, if that is within the limit. Errors are of type [*Error].
func ReadBytes(r io.Reader, path string) ([]byte, error) {
	data, err := readAll(r)
	if err != nil {
		return nil, unreadable(path, err)
	}
	return data, nil
}

// Binary returns a file that is no text. Its bytes stay as they are, and its errors have no line.
func Binary(data []byte, path string) *File { return &File{Path: path, text: data, binary: true} }

// Decode reads data as UTF-8, unless a byte-order mark says otherwise. It is for the formats that programs write.
func Decode(data []byte, path string) (*File, error) {
	return newFile(path, data, unicode.BOMOverride(unicode.UTF8.NewDecoder()))
}

// DecodeTyped reads a typed grid or a sheet as a browser would: by its byte-order mark, as UTF-8 if it
// looks like that, and otherwise as Windows-1252.
func DecodeTyped(data []byte, path string) (*File, error) {
	// The library looks at only 1,024 bytes, and not at their last character, so it gets those that can tell.
	telling := data[max(0, slices.IndexFunc(data, isNotASCII)-1):]
	encoding, _, _ := charset.DetermineEncoding(slices.Concat(telling[:min(len(telling), 1024)], []byte("\n")), "text/plain")
	return newFile(path, data, encoding.NewDecoder())
}

// IsASCII reports whether data is the same text however it is decoded.
func IsASCII(data []byte) bool { return !slices.ContainsFunc(data, isNotASCII) }

func isNotASCII(b byte) bool { return b >= utf8.RuneSelf }

func newFile(path string, data []byte, decoder transform.Transformer) (*File, error) {
	f := &File{Path: path, Marked: bytes.HasPrefix(data, []byte("\ufeff"))}
	text, _, err := transform.Bytes(decoder, data)
	if len(text) > MaxBytes {
		err = ErrLimit
	}
	if err != nil {
		return nil, unreadable(path, err)
	}
	text = bytes.TrimPrefix(text, []byte("\ufeff"))
	if i := bytes.IndexByte(text, '\r'); i >= 0 && bytes.IndexByte(text[:i], '\n') < 0 {
		f.LineEnd = "\r"
		if bytes.HasPrefix(text[i:], []byte("\r\n")) {
			f.LineEnd = "\r\n"
		}
	}
	f.text = unifyLineEnds(text)
	if bytes.HasPrefix(f.text, []byte("PK\x03\x04")) {
		return nil, f.All().Errorf("this is a zip archive or a workbook; unpack it, or save the sheet as CSV")
	}
	if i := bytes.IndexByte(f.text, 0); i >= 0 {
		return nil, f.All().From(i).Errorf("this is a binary file, or UTF-16 with no byte-order mark; choose a level, saved as UTF-8")
	}
	return f, nil
}

// All returns the whole text.
func (f *File) All() Span { return Span{Text: f.text, file: f} }

func unreadable(path string, err error) *Error {
	reason := fmt.Sprintf("cannot be read: %v", Cause(err))
	if errors.Is(err, fs.ErrNotExist) {
		reason = "no such file; check the name and the folder"
	} else if errors.Is(err, ErrLimit) {
		reason = "the file is past the limit of 64 MB; split it into smaller files"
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

// readAll allocates only once for a file of known size.
func readAll(r io.Reader) ([]byte, error) {
	if f, ok := r.(fs.File); ok {
		if info, err := f.Stat(); err == nil && info.Size() > MaxBytes {
			return nil, ErrLimit
		} else if err == nil && info.Mode().IsRegular() {
			return readSized(r, int(info.Size()))
		}
	}
	data, err := io.ReadAll(io.LimitReader(r, MaxBytes+1))
	if len(data) > MaxBytes {
		return nil, ErrLimit
	}
	if len(data) > MaxBytes/4 {
		runtime.GC() // or the collector, having counted the pieces as live, lets the heap grow to four times the file
	}
	return data, err
}

// readSized reads what is likely to have the given size.
func readSized(r io.Reader, size int) ([]byte, error) {
	data := bytes.NewBuffer(make([]byte, 0, size+bytes.MinRead))
	if _, err := data.ReadFrom(io.LimitReader(r, MaxBytes+1)); data.Len() <= MaxBytes {
		return data.Bytes(), err
	}
	return nil, ErrLimit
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
