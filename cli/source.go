package cli

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"mazewright/fileio"
	"mazewright/internal/words"
	"mazewright/level"
	"mazewright/solver/outcome"
)

// source is a level, with where it came from.
type source struct {
	level  *level.Level
	path   string // as it was typed
	number int    // in its pack, from 1
	file   *fileio.Result
}

// place is what messages call the level.
func (s source) place() string {
	switch name := s.level.Info().Name; {
	case s.file.Pack.Len() == 1:
		return inputName(s.path)
	case name == "":
		return fmt.Sprintf("%s: level %d", inputName(s.path), s.number)
	default:
		return fmt.Sprintf("%s: level %d %q", inputName(s.path), s.number, name)
	}
}

// failure places an analysis's error, and names the cells to look at if its reason does not.
func (s source) failure(err error) error {
	const mostListed = 4
	f, ok := errors.AsType[*outcome.Failure](err)
	if !ok || len(f.Cells) == 0 || strings.Contains(f.Reason, ", column ") {
		return at(s.place(), err)
	}
	var cells []string
	for _, c := range f.Cells {
		cells = append(cells, s.level.Locate(c))
	}
	return at(s.place(), fmt.Errorf("%w\n  at %s", err, strings.Join(abridged(cells, mostListed), "; ")))
}

// findLevel tries a number before a name, so that every level can be picked whatever the others are called.
func findLevel(pack level.Pack, wanted string) (int, error) {
	if n, err := strconv.Atoi(wanted); err == nil && n >= 1 && n <= pack.Len() {
		return n - 1, nil
	}
	for _, same := range []func(a, b string) bool{func(a, b string) bool { return a == b }, strings.EqualFold} {
		var numbers []string
		found := 0
		for i, l := range pack.All() {
			if same(l.Info().Name, wanted) {
				found, numbers = i, append(numbers, strconv.Itoa(i+1))
			}
		}
		if len(numbers) == 1 {
			return found, nil
		}
		if len(numbers) > 1 {
			return 0, fmt.Errorf("several levels are called %q; give --level %s", wanted, words.List(numbers, "or"))
		}
	}
	return 0, fmt.Errorf("there is no level %q; the file has %s", wanted, listLevels(pack))
}

func listLevels(pack level.Pack) string {
	const mostListed = 12
	var named []string
	for i, l := range pack.All() {
		if name := l.Info().Name; name != "" {
			named = append(named, fmt.Sprintf("%d %q", i+1, name))
		}
	}
	if len(named) > mostListed {
		named = append(named[:mostListed], "...")
	}
	if len(named) == 0 {
		return words.Count(pack.Len(), "level")
	}
	return words.Count(pack.Len(), "level") + ": " + strings.Join(named, ", ")
}
