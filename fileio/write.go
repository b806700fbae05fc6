package fileio

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strconv"
	"strings"

	"mazewright/fileio/internal/source"
	"mazewright/level"
)

// output is a file that an export writes. Its write function ignores errors, which the bufio.Writer keeps for Flush.
type output struct {
	path  string
	write func(*bufio.Writer)
}

// Write writes p to w, without the files that belong beside it. It drops what [StreamLosses] lists,
// and writes nothing if that holds a [Breach].
func Write(w io.Writer, p level.Pack, f Format) error {
	if err := checkWritable(p, f, StreamLosses(p, f)); err != nil {
		return err
	}
	return output{write: func(w *bufio.Writer) { f.codec().write(w, p) }}.writeTo(w)
}

// WriteFile writes each of the files that [Paths] lists as [SafeSave] does, and replaces none until all are written.
// It drops what [Losses] lists, and writes nothing if that holds a [Breach]. The error is an [*Error].
func WriteFile(path string, p level.Pack, f Format) error {
	if err := checkWritable(p, f, losses(p, f, isStream(path))); err != nil {
		return &Error{Path: path, Reason: err.Error(), Err: err}
	}
	var files []savedFile
	for _, out := range outputs(path, p, f) {
		files = append(files, savedFile{out.path, out.writeTo})
	}
	return system().save(files...)
}

// Paths returns every file that [WriteFile] would write, so that the caller can ask before any is replaced.
// That is path itself, or a numbered file for each level of a pack if the format holds only one; and beside these
// a Moving AI scenario, or Tiled's tileset image unless the very same image is there already.
func Paths(path string, p level.Pack, f Format) []string {
	var paths []string
	for _, out := range outputs(path, p, f) {
		paths = append(paths, out.path)
	}
	return paths
}

// NumberedPath returns the path for level i, from 0, of a pack of n: "caves-01.txt" for "caves.txt".
// The numbers are padded so that the files sort in order. With one level it is path itself.
func NumberedPath(path string, i, n int) string {
	if n <= 1 {
		return path
	}
	ext := filepath.Ext(path)
	return fmt.Sprintf("%s-%0*d%s", strings.TrimSuffix(path, ext), len(strconv.Itoa(n)), i+1, ext)
}

func outputs(path string, p level.Pack, f Format) []output {
	c := f.codec()
	if f == MovingAI && strings.EqualFold(filepath.Ext(path), ".scen") {
		path = withExtension(path, ".map")
	}
	write := c.write
	if f == CSV && strings.EqualFold(filepath.Ext(path), ".tsv") {
		write = writeTSV
	}
	if c.packs {
		return []output{{path, func(w *bufio.Writer) { write(w, p) }}}
	}
	var all []output
	listed := map[string]bool{}
	for i, l := range p.All() {
		main := NumberedPath(path, i, p.Len())
		all = append(all, output{main, func(w *bufio.Writer) { write(w, level.Single(l)) }})
		if c.sideFiles == nil || isStream(main) {
			continue
		}
		for _, side := range c.sideFiles(main, l) {
			if !listed[side.path] {
				all, listed[side.path] = append(all, side), true
			}
		}
	}
	return all
}

func checkWritable(p level.Pack, f Format, losses []Loss) error {
	if p.Len() == 0 {
		return errors.New("there is no level to write")
	}
	if breach, ok := firstBreach(losses); ok {
		which := ""
		if p.Len() > 1 {
			which = fmt.Sprintf("level %d ", breach.Level+1)
		}
		return fmt.Errorf("%scannot be written as %v. %s", which, f, breach.Message)
	}
	if f == Native {
		return CheckFits(p)
	}
	return nil
}

func (o output) writeTo(w io.Writer) error {
	buffered := bufio.NewWriterSize(&cappedWriter{w, source.MaxBytes}, 32<<10)
	o.write(buffered)
	return buffered.Flush()
}

// cappedWriter refuses to make a file that could not be opened again.
type cappedWriter struct {
	w    io.Writer
	room int
}

func (c *cappedWriter) Write(data []byte) (int, error) {
	if c.room -= len(data); c.room < 0 {
		return 0, fmt.Errorf("the file would be %w of 64 MB", ErrLimit)
	}
	return c.w.Write(data)
}
