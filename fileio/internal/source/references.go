package source

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// References opens the files that a map names. Their texts count towards the size of the map's own.
type References struct {
	Dir   string   // of the map
	Bytes int      // read so far
	Paths []string // of all that were named, whether or not they exist

	noted map[string]bool
}

// Resolve returns the path that a file in dir means, and notes it.
func (r *References) Resolve(dir, path string) string {
	path = filepath.FromSlash(strings.ReplaceAll(path, `\`, "/"))
	if path == "" {
		return ""
	}
	if !filepath.IsAbs(path) {
		path = filepath.Join(dir, path)
	}
	const mostNoted = 20_000
	if len(r.Paths) < mostNoted && !r.isRemote(path) && !r.noted[path] {
		if r.noted == nil {
			r.noted = map[string]bool{}
		}
		r.Paths, r.noted[path] = append(r.Paths, path), true
	}
	return path
}

// isRemote matters because a map may name any path, and one on another machine would make Windows log in there.
func (r *References) isRemote(path string) bool {
	volume := filepath.VolumeName(path)
	return len(volume) > len("C:") && volume != filepath.VolumeName(r.Dir)
}

// Check says why the file at path must not be opened. Errors are of type [*Error].
func (r *References) Check(path string) error {
	if r.isRemote(path) {
		return &Error{Path: path, Reason: "this is on another machine", Err: fs.ErrNotExist}
	}
	info, err := os.Stat(path)
	if err != nil {
		return unreadable(path, err)
	}
	if !info.Mode().IsRegular() {
		return &Error{Path: path, Reason: "this is not an ordinary file"}
	}
	return nil
}

// Open returns a file's XML, or its tidied JSON.
func (r *References) Open(path string) (Span, error) {
	if err := r.Check(path); err != nil {
		return Span{}, err
	}
	file, err := Open(path)
	if err != nil {
		return Span{}, err
	}
	text := file.All().TrimLeft()
	r.Bytes += text.Len()
	if r.Bytes > MaxBytes {
		return text, text.Limitf("with the files that it refers to, the map is past the limit of 64 MB")
	}
	if text.Empty() {
		return text, text.Errorf("the file is empty")
	} else if !text.HasPrefix("<") {
		err = TidyJSON(text)
	}
	return text, err
}

// Verbatim returns text as it is, line ends and all, so that places in it are places in the file.
func Verbatim(path, text string) *File { return &File{Path: path, text: []byte(text)} }

// Offset returns how many bytes of the file precede s.
func (s Span) Offset() int { return s.offset }
