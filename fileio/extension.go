package fileio

import (
	"context"
	"os"
	"path/filepath"

	"mazewright/fileio/internal/extension"
	"mazewright/fileio/internal/source"
)

// InstallExtension adds the extension that runs check inside Tiled to the project of a folder of maps, and returns that
// project's path. It makes a project if there is none, and keeps settings that are there. The error is an [*Error], or ctx's.
func InstallExtension(ctx context.Context, folder, legendPath string, programs []string) (project string, err error) {
	project, needed, err := extension.Files(folder, legendPath, programs)
	if err != nil {
		return "", exported(err, nil)
	}
	var files []File
	for _, f := range needed {
		if err := os.MkdirAll(filepath.Dir(f.Path), 0o777); err != nil {
			return "", &Error{Path: filepath.Dir(f.Path), Reason: "the folder cannot be made: " + source.Cause(err).Error(), Err: err}
		}
		files = append(files, textFile(f.Path, f.Text))
	}
	return project, SaveAll(ctx, files...)
}
