package ui

import (
	"errors"
	"fmt"
	"net/url"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/sqweek/dialog"

	"mazewright/ui/internal/picker"
)

// systemDialog shows the system's own file dialog, and waits. Fyne's would empty a file as soon as it is chosen.
func systemDialog(r picker.Request) (path string, err error) {
	// GTK and COM want each dialog on one thread from beginning to end.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	defer func() {
		// The library panics if GTK could not start.
		if failure := recover(); failure != nil {
			err = fmt.Errorf("%v", failure)
		}
	}()

	dir := startFolder(r.Dir, runtime.GOOS)
	file := dialog.File().Title(r.Title).SetStartDir(dir)
	for _, extension := range r.Extensions {
		file = file.Filter(r.Filter, strings.TrimPrefix(extension, "."))
	}
	if len(r.Extensions) > 0 {
		// Without this, macOS would refuse to save under any other extension.
		file = file.Filter("All files", "*")
	}
	switch r.Mode {
	case picker.OpenFile:
		path, err = file.Load()
	case picker.SaveFile:
		path, err = file.SetStartFile(r.Name).Save()
	case picker.OpenFolder:
		path, err = dialog.Directory().Title(r.Title).SetStartDir(dir).Browse()
	}
	if errors.Is(err, dialog.ErrCancelled) {
		return "", nil
	}
	return path, explainDialogError(err)
}

// startFolder returns a folder as the dialog library wants it on a system. On macOS it parses the text as a URL.
func startFolder(dir, system string) string {
	absolute, err := filepath.Abs(dir)
	switch {
	case err != nil:
		return ""
	case system == "darwin":
		return (&url.URL{Scheme: "file", Path: absolute}).String()
	}
	return absolute
}
