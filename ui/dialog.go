package ui

import (
	"errors"
	"fmt"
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

	file := dialog.File().Title(r.Title).SetStartDir(r.Dir)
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
		path, err = dialog.Directory().Title(r.Title).SetStartDir(r.Dir).Browse()
	}
	if errors.Is(err, dialog.ErrCancelled) {
		return "", nil
	}
	return path, explainDialogError(err)
}
