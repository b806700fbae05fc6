package judge

import (
	"context"
	"fmt"
	"path"
	"slices"
	"strings"

	"mazewright/internal/words"
)

// Remove removes the named tests with all their files, and takes them off DMOJ's list. A name is a test's path, or
// any end of that, or the test's name without its number. After an error nothing has changed.
func (k *Package) Remove(ctx context.Context, names []string) (removed, notes []string, err error) {
	unlock, err := k.lock(ctx)
	if err != nil {
		return nil, nil, err
	}
	defer unlock()
	files, err := k.files(dataFolder)
	if err != nil {
		return nil, nil, err
	}
	tests := testsAmong(files)
	left := slices.Clone(tests)
	for _, name := range names {
		test, err := k.findTest(tests, name)
		if err != nil {
			return nil, nil, err
		}
		left = slices.DeleteFunc(left, func(other string) bool { return other == test })
		if !slices.ContainsFunc(left, func(other string) bool { return k.batchOf(other) == k.batchOf(test) }) {
			return nil, nil, fmt.Errorf("%s is the last test in %s, which a judge needs; add another first", oneLine(test), k.batchOf(test))
		}
		removed = append(removed, test)
	}
	displaced := slices.DeleteFunc(files, func(file string) bool { return !slices.Contains(removed, testOf(file, tests)) })
	notes, err = k.changeTests(map[string][]byte{}, displaced, left)
	if err != nil {
		return nil, nil, fmt.Errorf("cannot remove from %s: %w", k.Dir, err)
	}
	return slices.Compact(slices.Sorted(slices.Values(removed))), notes, nil
}

// findTest returns the one test that a name stands for.
func (k *Package) findTest(tests []string, name string) (string, error) {
	typed := "/" + strings.TrimSuffix(path.Clean(strings.ReplaceAll(strings.TrimSpace(name), `\`, "/")), ".in")
	found := slices.DeleteFunc(slices.Clone(tests), func(test string) bool {
		return !strings.HasSuffix("/"+test, typed) && !strings.HasSuffix(typed, "/"+test)
	})
	if len(found) == 0 {
		found = slices.DeleteFunc(slices.Clone(tests), func(test string) bool { return unnumbered(test) != safeName(name) })
	}
	switch len(found) {
	case 0:
		return "", fmt.Errorf("%s has no test called %q", k.Dir, name)
	case 1:
		return found[0], nil
	}
	return "", fmt.Errorf("%q may mean %s; name one of those", name, words.List(found, "or"))
}

// unnumbered returns a test's name without its folder and number.
func unnumbered(test string) string {
	return strings.TrimPrefix(strings.TrimLeft(path.Base(test), "0123456789"), "-")
}
