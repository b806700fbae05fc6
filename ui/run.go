// Package ui is the editor's window. It is the only package that uses Fyne and the system's dialogs.
package ui

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"reflect"
	"runtime/debug"
	"syscall"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/app"
	"fyne.io/fyne/v2/driver"

	"mazewright/internal/version"
	"mazewright/ui/internal/widgets"
	"mazewright/ui/internal/window"
)

// Run opens the editor on a file, or on the last one used if file is empty, and returns when it closes.
// Call it from the main goroutine.
func Run(file string) error {
	// Without a display, Fyne would panic.
	if !displayWorks() {
		return errors.New(`there is no display to open the editor on; the commands in "mazewright --help" work without one`)
	}
	home := homeDir()
	if err := logCrashes(home); err != nil {
		fmt.Fprintf(os.Stderr, "mazewright: a crash would leave no log: %v\n", err)
	}
	if file != "" {
		// A file dialog may change the working directory.
		if absolute, err := filepath.Abs(file); err == nil {
			file = absolute
		}
	}

	// A plain "go build" does not embed FyneApp.toml.
	app.SetMetadata(fyne.AppMetadata{
		ID: version.ID, Name: version.Name, Version: version.Number, Icon: widgets.Icon("app.png"),
		Migrations: map[string]bool{"fyneDo": true},
	})
	a := app.NewWithID(version.ID)
	w := window.New(a, home, window.System{Dialog: systemDialog, KeyAt: keyAt, NewWindow: newWindow})
	setWindowClass()
	if os.Getenv(blankVariable) == "" || file != "" {
		w.Begin(file)
	}
	w.Show()
	if !hasNativeWindow(a) {
		err := errors.New(`the editor needs OpenGL 2.1, which this display lacks; install its graphics driver (on Linux, Mesa), ` +
			`or use the commands in "mazewright --help", which need none`)
		showStartError(err)
		return err
	}
	onPointerLeft(w.Win, w.PointerLeft)
	a.Lifecycle().SetOnStarted(func() {
		fitScreen(a, w.Win)
		go quitOnSignal(w)
	})
	// Fyne queues the saving of its own preferences, which we do not use, just as it closes the queue.
	// Now and then it then waits for that for ever.
	if lifecycle, ok := a.Lifecycle().(interface{ SetOnStoppedHookExecuted(func()) }); ok {
		lifecycle.SetOnStoppedHookExecuted(nil)
	}
	a.Run()
	return w.Shutdown()
}

// blankVariable tells an editor that another has started it, so that it does not open the same file.
const blankVariable = "MAZEWRIGHT_NEW_WINDOW"

// newWindow starts a second program. Editors already share their preferences and recovery folder safely,
// and each then outlives a crash of the other.
func newWindow() error {
	program, err := os.Executable()
	if err != nil {
		return err
	}
	other := exec.Command(program)
	other.Env = append(os.Environ(), blankVariable+"=1")
	if err := other.Start(); err != nil {
		return err
	}
	go func() { _ = other.Wait() }() // it reports its own failures
	return nil
}

// hasNativeWindow reports whether the system made a window. If it could not, Fyne only logs that, and runs on.
func hasNativeWindow(a fyne.App) (made bool) {
	a.Driver().AllWindows()[0].(driver.NativeWindow).RunNative(func(handles any) { made = !reflect.ValueOf(handles).IsZero() })
	return made
}

// quitOnSignal ends the editor without its usual question, leaving unsaved work for recovery.
func quitOnSignal(w *window.Window) {
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, syscall.SIGTERM, syscall.SIGINT, syscall.SIGHUP)
	received := <-signals
	if err := w.Interrupt(); err != nil {
		fmt.Fprintf(os.Stderr, "mazewright: unsaved work could not be kept: %v\n", err)
	}
	// Fyne quits by itself on the other two, and may have closed GLFW by now. The app's Quit
	// would then panic as it closed the windows; the driver's only ends the loop.
	if received == syscall.SIGHUP {
		fyne.Do(w.App.Driver().Quit)
	}
}

// homeDir returns the folder of the preferences, the recovery files and the crash log.
func homeDir() string {
	config, err := os.UserConfigDir()
	if err != nil {
		config = os.TempDir()
	}
	return filepath.Join(config, "mazewright")
}

// logCrashes makes a panic on any goroutine append its trace to a file.
func logCrashes(home string) error {
	if err := os.MkdirAll(home, 0o700); err != nil {
		return err
	}
	log, err := os.OpenFile(filepath.Join(home, "crash.log"), os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	if err != nil {
		return err
	}
	defer log.Close()
	return debug.SetCrashOutput(log, debug.CrashOptions{})
}
