package source

import (
	"regexp"
	"sync"
)

// Pattern compiles a regular expression at its first use. Compiling them all would add a third to the
// time of a short command.
func Pattern(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}
