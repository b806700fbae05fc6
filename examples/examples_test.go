package examples

import (
	"io/fs"
	"testing"
)

func TestEveryFileIsListedAndOpens(t *testing.T) {
	names, _ := fs.Glob(files, "*.maze")
	if len(names) == 0 || len(names) != len(All()) {
		t.Errorf("%d files but %d examples", len(names), len(All()))
	}
	for _, e := range All() {
		if _, err := e.Pack(); err != nil {
			t.Error(err)
		}
	}
}
