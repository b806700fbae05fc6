package fileio

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strconv"

	"mazewright/fileio/internal/codec"
	"mazewright/fileio/internal/source"
	"mazewright/fileio/legend"
	"mazewright/level"
)

// WriteOptions says how to write levels.
type WriteOptions struct {
	Format       Format
	Legend       legend.Legend // to write in its symbols, where [Format.HoldsSymbols]
	KeepLineEnds bool          // of the file that is replaced, and its byte-order mark
}

// Write writes p to w, without the files that belong beside it. It drops what [WriteOptions.Losses] lists,
// and writes nothing if that holds a [Breach].
func Write(w io.Writer, p level.Pack, f Format) error { return WriteOptions{Format: f}.Write(w, p) }

// Write is the function [Write] with more options.
func (o WriteOptions) Write(w io.Writer, p level.Pack) error {
	if err := o.check(p, true); err != nil {
		return err
	}
	return o.file("", p).Write(w)
}

// WriteFile writes each of the files that [Paths] lists as [SafeSave] does, and replaces none until all are written.
// It drops what [Losses] lists, and writes nothing if that holds a [Breach]. The error is an [*Error].
func WriteFile(path string, p level.Pack, f Format) error {
	files, err := WriteOptions{Format: f}.Files(path, p)
	if err != nil {
		return err
	}
	return SaveAll(context.Background(), files...)
}

// Files returns what [WriteFile] would write, for [SaveAll]. The error is an [*Error].
func (o WriteOptions) Files(path string, p level.Pack) ([]File, error) {
	if err := o.check(p, isStream(path)); err != nil {
		return nil, &Error{Path: path, Reason: err.Error(), Err: err}
	}
	return o.files(path, p), nil
}

// Paths returns every file that [WriteFile] would write, so that the caller can ask before any is replaced.
// That is path itself, or a numbered file for each level of a pack if the format holds only one; and beside these
// a Moving AI scenario, or Tiled's tileset image unless the very same image is there already.
func Paths(path string, p level.Pack, f Format) []string {
	var paths []string
	for _, file := range (WriteOptions{Format: f}).files(path, p) {
		paths = append(paths, file.Path)
	}
	return paths
}

// NumberedPath returns the path for level i, from 0, of a pack of n: "caves-01.txt" for "caves.txt".
// The numbers are padded so that the files sort in order. With one level it is path itself.
func NumberedPath(path string, i, n int) string {
	if n <= 1 {
		return path
	}
	return codec.WithExtension(path, fmt.Sprintf("-%0*d%s", len(strconv.Itoa(n)), i+1, filepath.Ext(path)))
}

func (o WriteOptions) files(path string, p level.Pack) (all []File) {
	c := o.Format.Codec()
	if c.Holds.Packs {
		return []File{o.file(path, p)}
	}
	if o.Format.NeedsScenario() && codec.Extension(path) == ".scen" {
		path = codec.WithExtension(path, ".map")
	}
	for i, l := range o.notation().Held(p).All() {
		main := NumberedPath(path, i, p.Len())
		all = append(all, o.file(main, level.Single(l)))
		if c.SideFiles == nil || isStream(main) {
			continue
		}
		for _, side := range c.SideFiles(main, l) {
			if !slices.ContainsFunc(all, func(listed File) bool { return listed.Path == side.Path }) {
				file := bufferedFile(side.Path, side.Write)
				file.options = o
				all = append(all, file)
			}
		}
	}
	return all
}

func (o WriteOptions) check(p level.Pack, stream bool) error {
	if p.Len() == 0 {
		return errors.New("there is no level to write")
	}
	for _, loss := range o.Losses(p, stream) {
		if loss.Kind == Breach && p.Len() > 1 {
			return fmt.Errorf("level %d cannot be written as %v. %s", loss.Level+1, o.Format, loss.Message)
		} else if loss.Kind == Breach {
			return fmt.Errorf("cannot be written as %v. %s", o.Format, loss.Message)
		}
	}
	if o.Format.HoldsAll() {
		return CheckFits(p)
	}
	return nil
}

func (o WriteOptions) file(path string, p level.Pack) File {
	file := bufferedFile(path, func(w *bufio.Writer) {
		o.Format.Codec().Write(&codec.Writing{Writer: w, Notation: o.notation(), Path: path, Pack: o.notation().Held(p), ReadBack: readBack})
	})
	file.options = o
	if o.KeepLineEnds && !isStream(path) {
		write := file.Write
		file.Write = func(w io.Writer) error {
			old, err := source.Open(path)
			if err != nil {
				return write(w)
			}
			return write(&restyled{&cappedWriter{w, source.MaxBytes}, old.Marked, cmp.Or(old.LineEnd, "\n")})
		}
	}
	return file
}

// restyled writes text with other line ends, and perhaps a byte-order mark.
type restyled struct {
	w       io.Writer
	markDue bool
	lineEnd string
}

func (r *restyled) Write(data []byte) (int, error) {
	text := bytes.ReplaceAll(data, []byte("\n"), []byte(r.lineEnd))
	if r.markDue {
		text, r.markDue = append([]byte("\ufeff"), bytes.TrimPrefix(text, []byte("\ufeff"))...), false
	}
	_, err := r.w.Write(text)
	return len(data), err
}

func bufferedFile(path string, write func(*bufio.Writer)) File {
	return File{Path: path, Write: func(w io.Writer) error {
		buffered := bufio.NewWriterSize(&cappedWriter{w, source.MaxBytes}, 32<<10)
		write(buffered)
		return buffered.Flush()
	}}
}

func textFile(path, text string) File {
	return bufferedFile(path, func(w *bufio.Writer) { w.WriteString(text) })
}

var errTooLarge = fmt.Errorf("the file would be %w of 64 MB", ErrLimit)

// cappedWriter refuses to make a file that could not be opened again.
type cappedWriter struct {
	w    io.Writer
	room int
}

func (c *cappedWriter) Write(data []byte) (int, error) {
	c.room -= len(data)
	if c.room < 0 {
		return 0, errTooLarge
	}
	return c.w.Write(data)
}

func (o WriteOptions) notation() codec.Notation {
	return codec.Notation{Format: o.Format, Legend: o.Legend}
}

func readBack(text []byte) (*codec.Reading, error) { return readData(text, "", ReadOptions{}, false) }
