// Package extension holds the script that runs check inside Tiled, and says which files install it in a project.
package extension

import (
	"cmp"
	_ "embed"
	"encoding/json"
	"os"
	"path/filepath"

	"mazewright/fileio/internal/gamemap"
	"mazewright/fileio/internal/source"
	"mazewright/fileio/internal/tiled"
)

//go:embed mazewright.js
var script string

// File is one to write.
type File struct{ Path, Text string }

// settings are described in the script.
type settings struct {
	Programs []string `json:"programs"`
	Maps     string   `json:"maps"`
	Legend   string   `json:"legend"`
	Check    string   `json:"check"`
	Flags    []string `json:"flags"`
}

// usualFolder is where Tiled looks for the extensions of a project that does not say.
const usualFolder = "extensions"

// Files returns the Tiled project of a folder of maps, and what to write to install the extension in it. That is the script,
// and the settings and the project itself if they are not there. The script will run the first of programs that it can.
func Files(folder, legend string, programs []string) (project string, files []File, err error) {
	if folder, err = filepath.Abs(folder); err != nil {
		return "", nil, err
	}
	found := gamemap.Search(folder)
	if len(found.Maps) > 0 { // the project may lie below the folder
		project = cmp.Or(tiled.FindProject(folder), tiled.FindProject(filepath.Dir(found.Maps[0])))
	}
	dir := filepath.Join(folder, usualFolder)
	if project == "" {
		project = filepath.Join(folder, filepath.Base(folder)+".tiled-project")
		files = append(files, File{project, `{"extensionsPath": "` + usualFolder + `", "folders": ["."]}` + "\n"})
	} else if dir, err = extensionsOf(project); err != nil {
		return "", nil, err
	}
	dir = filepath.Join(dir, "mazewright")
	files = append(files, File{filepath.Join(dir, "mazewright.js"), script})
	path := filepath.Join(dir, "settings.json")
	if _, err := os.Stat(path); err == nil {
		return project, files, nil
	}
	relative := func(path string) string {
		if short, err := filepath.Rel(dir, path); err == nil {
			path = short
		}
		return filepath.ToSlash(path)
	}
	s := settings{programs, relative(folder), relative(legend), "auto", []string{}}
	if len(found.Worlds) == 1 {
		s.Maps, s.Check = relative(found.Worlds[0]), "world"
	}
	text, err := json.MarshalIndent(s, "", "  ")
	return project, append(files, File{path, string(text) + "\n"}), err
}

func extensionsOf(project string) (string, error) {
	text, err := new(source.References).Open(project)
	if err != nil {
		return "", err
	}
	fields := struct {
		Extensions string `json:"extensionsPath"`
	}{usualFolder}
	switch err := source.UnmarshalJSON(text, &fields); {
	case err != nil:
		return "", err
	case fields.Extensions == "":
		return "", text.Errorf("the project has no folder for extensions; choose one under Project > Project Properties in Tiled")
	}
	return new(source.References).Resolve(filepath.Dir(project), fields.Extensions), nil
}
