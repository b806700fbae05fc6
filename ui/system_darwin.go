package ui

func displayWorks() bool { return true }

func setWindowClass() {}

func showStartError(error) {}

func explainDialogError(err error) error { return err }
