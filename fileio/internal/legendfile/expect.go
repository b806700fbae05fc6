package legendfile

import (
	"cmp"
	"fmt"
	"iter"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"mazewright/level"
)

// cleanPath makes one spelling of "./maps/a.tmx" and `maps\a.tmx`.
func cleanPath(spelt string) string { return path.Clean(strings.ReplaceAll(spelt, `\`, "/")) }

// splits yields each way to part a key into a file and a level, since both may have a "#" of their own.
func splits(key string) iter.Seq2[string, string] {
	return func(yield func(file, name string) bool) {
		for i := range len(key) + 1 {
			if (i == len(key) || key[i] == '#') && !yield(cleanPath(key[:i]), key[min(i+1, len(key)):]) {
				return
			}
		}
	}
}

func (s *File) relative(file string) string {
	file, _ = filepath.Abs(file)
	file, _ = filepath.Rel(filepath.Dir(s.Path), file)
	return filepath.ToSlash(file)
}

// Match returns the key of each level of the pack in a file, or "", and sentences on the file's keys that name none.
// A key may also name one of parts, which were read as one level, and is then for another way to read the file.
func (s *File) Match(file string, p level.Pack, parts []string) (keys, strays []string) {
	keys, file = make([]string, p.Len()), s.relative(file)
	for _, key := range slices.Sorted(maps.Keys(s.Expect)) {
		for spelt, name := range splits(key) {
			if spelt != file {
				continue
			}
			switch i := levelNamed(p, name); {
			case i >= 0 && keys[i] == "":
				keys[i] = key
			case i >= 0:
				strays = append(strays, fmt.Sprintf("The expectations for %q and for %q are for one level; join them.", keys[i], key))
			case name == "":
				strays = append(strays, fmt.Sprintf("The expectations for %q name no level, and the file has %d; add # and a level's name.", key, p.Len()))
			case !slices.Contains(parts, name):
				strays = append(strays, fmt.Sprintf("The expectations for %q match no level, since none is called %q; correct the name or remove them.", key, name))
			}
		}
	}
	return keys, strays
}

// levelNamed tries a name before a number, and returns -1 if neither fits.
func levelNamed(p level.Pack, name string) int {
	if name == "" && p.Len() == 1 {
		return 0
	}
	if i := slices.IndexFunc(p.Levels(), func(l *level.Level) bool { return l.Info().Name == name }); i >= 0 && name != "" {
		return i
	}
	if n, err := strconv.Atoi(name); err == nil && n >= 1 && n <= p.Len() {
		return n - 1
	}
	return -1
}

// Key returns the one that the legend has for level i of the pack in a file, or else the one that it should get.
func (s *File) Key(file string, p level.Pack, i int) string {
	key := s.relative(file)
	if p.Len() > 1 {
		key += "#" + cmp.Or(p.At(i).Info().Name, strconv.Itoa(i+1))
	}
	keys, _ := s.Match(file, p, nil)
	return cmp.Or(keys[i], key)
}

// MissingFiles returns a sentence on each key that names no file which a legend applies to.
func (s *File) MissingFiles() (sentences []string) {
	for _, key := range slices.Sorted(maps.Keys(s.Expect)) {
		why := "match no file; correct the path, which starts at the legend's folder, or remove them"
		for file := range splits(key) {
			if _, err := os.Stat(filepath.Join(filepath.Dir(s.Path), file)); err != nil {
				continue
			}
			why = ""
			if strings.EqualFold(path.Ext(file), ".maze") {
				why = "are for a Mazewright file, which holds its own; move them there"
			}
		}
		if why != "" {
			sentences = append(sentences, fmt.Sprintf("The expectations for %q %s.", key, why))
		}
	}
	return sentences
}
