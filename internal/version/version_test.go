package version_test

import (
	"path/filepath"
	"testing"

	"github.com/BurntSushi/toml"

	"mazewright/internal/testing/leveltest"
	"mazewright/internal/version"
)

func TestAgreesWithFyneAppToml(t *testing.T) {
	type details struct{ ID, Name, Version string }
	var file struct{ Details details }
	if _, err := toml.DecodeFile(filepath.Join(leveltest.Root(), "FyneApp.toml"), &file); err != nil {
		t.Fatal(err)
	}
	if want := (details{version.ID, version.Name, version.Number}); file.Details != want {
		t.Errorf("FyneApp.toml has %+v, but the program has %+v", file.Details, want)
	}
}
