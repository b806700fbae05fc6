package ui

import (
	"errors"

	"github.com/sqweek/dialog"

	"mazewright/internal/version"
	"mazewright/internal/words"
)

func displayWorks() bool { return true }

func setWindowClass() {}

// showStartError is needed because the program has no console here.
func showStartError(err error) {
	dialog.Message("%s.", words.Capital(err.Error())).Title(version.Name).Error()
}

// explainDialogError names the dialog library's limit on paths, for which it gives only a number.
func explainDialogError(err error) error {
	const bufferTooSmall = dialog.WinDlgError(0x3003)
	if errors.Is(err, bufferTooSmall) {
		return errors.New("the path is longer than the 259 characters that this dialog can return; " +
			"choose a folder nearer the top of the drive, or drop the file on the window to open it")
	}
	return err
}
