//go:build linux

package ui

import (
	"bufio"
	"bytes"
	"fmt"
	"image"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"mazewright/internal/testing/leveltest"
	"mazewright/internal/testing/tooltest"
	"mazewright/render"
)

var built struct {
	once sync.Once
	dir  string
	err  error
}

func TestMain(m *testing.M) {
	crashIfAsked()
	status := m.Run()
	if built.dir != "" {
		_ = os.RemoveAll(built.dir)
	}
	os.Exit(status)
}

// program returns the real editor, built once for all tests.
func program(t testing.TB) string {
	built.once.Do(func() {
		if built.dir, built.err = os.MkdirTemp("", "mazewright"); built.err != nil {
			return
		}
		if out, err := exec.Command("go", "build", "-C", leveltest.Root(), "-o", built.dir, ".").CombinedOutput(); err != nil {
			built.err = fmt.Errorf("%w\n%s", err, out)
		}
	})
	if built.err != nil {
		t.Fatal(built.err)
	}
	return filepath.Join(built.dir, "mazewright")
}

// desktop is an X server of the test's own, with a window manager and an empty home folder.
type desktop struct {
	t      testing.TB
	home   string
	env    []string
	colors *render.Theme // that the editor is expected to use
}

func newDesktop(t testing.TB) *desktop { return newDesktopOfSize(t, "2400x1600") }

func newDesktopOfSize(t testing.TB, size string, serverFlags ...string) *desktop {
	if testing.Short() {
		t.Skip("real windows are slow")
	}
	for _, tool := range []string{"Xvfb", "openbox", "xdotool", "import", "xclip"} {
		tooltest.Require(t, tool)
	}
	program(t)
	d := &desktop{t: t, home: t.TempDir(), colors: render.Light}
	d.env = []string{"PATH=" + os.Getenv("PATH"), "HOME=" + d.home, "LANG=C", "GSETTINGS_BACKEND=memory", "NO_AT_BRIDGE=1", "FYNE_SCALE=1", "FYNE_THEME=light"}

	// Xvfb picks a free display, and names it once it is ready.
	server := exec.Command("Xvfb", "-displayfd", "1", "-screen", "0", size+"x24", "-dpi", "96", "-nolisten", "tcp", "-noreset")
	server.Args = append(server.Args, serverFlags...)
	announced, err := server.StdoutPipe()
	if err != nil {
		t.Fatal(err)
	}
	d.start(server)
	number, err := bufio.NewReader(announced).ReadString('\n')
	if err != nil {
		t.Fatalf("Xvfb did not start: %v", err)
	}
	d.env = append(d.env, "DISPLAY=:"+strings.TrimSpace(number))

	// With no bindings of its own, openbox leaves Alt-click to the editor.
	config := d.write("openbox.xml", `<openbox_config xmlns="http://openbox.org/3.4/rc"><mouse><context name="Client">
<mousebind button="Left" action="Press"><action name="Focus"/></mousebind></context></mouse></openbox_config>`)
	d.start(exec.Command("openbox", "--config-file", config, "--startup", "touch wm-ready"))
	d.until("the window manager runs", func() bool { _, err := os.Stat(d.path("wm-ready")); return err == nil })
	return d
}

// start runs a process until the test ends. The channel closes when it has exited.
func (d *desktop) start(cmd *exec.Cmd) <-chan struct{} {
	cmd.Env, cmd.Dir, cmd.WaitDelay = d.env, d.home, time.Second
	if err := cmd.Start(); err != nil {
		d.t.Fatal(err)
	}
	exited := make(chan struct{})
	go func() {
		_ = cmd.Wait()
		close(exited)
	}()
	d.t.Cleanup(func() {
		// Xvfb removes its socket and lock only if it is asked to end.
		_ = cmd.Process.Signal(os.Interrupt)
		select {
		case <-exited:
		case <-time.After(5 * time.Second):
			_ = cmd.Process.Kill()
			<-exited
		}
	})
	return exited
}

// until waits for a condition. Its deadline only turns a hang into a failure.
func (d *desktop) until(what string, holds func() bool) {
	d.t.Helper()
	for deadline := time.Now().Add(90 * time.Second); !holds(); time.Sleep(40 * time.Millisecond) {
		if time.Now().After(deadline) {
			shot := filepath.Join(os.TempDir(), "mazewright-"+strings.ReplaceAll(d.t.Name(), "/", "-")+".png")
			d.output("import", "-window", "root", shot)
			d.t.Fatalf("gave up waiting until %s; see %s", what, shot)
		}
	}
}

// output returns what a command prints, or "" if it fails.
func (d *desktop) output(name string, args ...string) string {
	cmd := exec.Command(name, args...)
	cmd.Env = d.env
	out, _ := cmd.Output()
	return string(out)
}

func (d *desktop) xdotool(args ...string) string {
	return strings.TrimSpace(d.output("xdotool", args...))
}

func (d *desktop) keys(keys string) {
	d.xdotool(append([]string{"key", "--delay", "25"}, strings.Fields(keys)...)...)
}

func (d *desktop) path(name string) string { return filepath.Join(d.home, name) }

func (d *desktop) write(name, content string) string {
	if err := os.MkdirAll(filepath.Dir(d.path(name)), 0o700); err != nil {
		d.t.Fatal(err)
	}
	if err := os.WriteFile(d.path(name), []byte(content), 0o600); err != nil {
		d.t.Fatal(err)
	}
	return d.path(name)
}

// read waits for a file, which the editor writes all at once.
func (d *desktop) read(name string) string {
	d.t.Helper()
	var text []byte
	d.until(name+" is written", func() bool {
		text, _ = os.ReadFile(d.path(name))
		return text != nil
	})
	return string(text)
}

// focused waits for the keyboard to be with a window whose title ends as given, and returns its id.
func (d *desktop) focused(title string) (id string) {
	d.t.Helper()
	d.until("the focus is on "+title, func() bool {
		id = d.xdotool("getwindowfocus")
		return id != "" && strings.HasSuffix(d.xdotool("getwindowname", id), title)
	})
	return id
}

func (d *desktop) screenshot(window string) (img image.Image) {
	d.until("a screenshot is taken", func() bool {
		img, _ = png.Decode(strings.NewReader(d.output("import", "-silent", "-window", window, "-define", "png:compression-level=0", "png24:-")))
		return img != nil
	})
	return img
}

// chooseFile answers the GTK dialog with the given title.
func (d *desktop) chooseFile(title, name string) {
	d.t.Helper()
	dialog, path := d.focused(title), d.path(name)
	// The dialog drops keys until it has read its folder, so type until the path is seen to be there.
	d.until("the path is typed", func() bool {
		if strings.HasPrefix(title, "Open") {
			d.keys("slash")
		}
		d.keys("ctrl+a")
		d.xdotool("type", "--delay", "4", path)
		d.keys("ctrl+a")
		for range 20 {
			// The dialog may complete a folder's name with a slash.
			if strings.TrimSuffix(d.output("xclip", "-out", "-selection", "primary"), "/") == path {
				return true
			}
		}
		return false
	})
	// GTK ignores Return while it is still checking the name. Another must not come so soon that
	// it could reach the editor.
	var pressed time.Time
	d.until("the dialog closes", func() bool {
		open := d.xdotool("getwindowfocus") == dialog
		if open && time.Since(pressed) > 5*time.Second {
			d.keys("End Return")
			pressed = time.Now()
		}
		return !open
	})
}

// editorProcess is the real program on a desktop.
type editorProcess struct {
	*desktop
	cmd    *exec.Cmd
	exited <-chan struct{}
	window string
}

func (d *desktop) launch(title string, args ...string) *editorProcess {
	d.t.Helper()
	e := &editorProcess{desktop: d, cmd: exec.Command(program(d.t), args...)}
	var log bytes.Buffer
	e.cmd.Stderr = &log
	d.t.Cleanup(func() {
		if text := log.String(); d.t.Failed() || strings.Contains(text, "panic") || strings.Contains(text, "Error in Fyne call thread") {
			d.t.Errorf("the editor wrote:\n%s", text)
		}
	})
	e.exited = d.start(e.cmd)
	e.titled(title)
	return e
}

func (e *editorProcess) titled(title string) {
	e.t.Helper()
	e.window = e.focused(title + " - Mazewright")
}

func (e *editorProcess) awaitExit() {
	e.t.Helper()
	e.until("the editor exits", func() bool {
		select {
		case <-e.exited:
			return true
		default:
			return false
		}
	})
}

// command runs an action through the command palette.
func (e *editorProcess) command(query string) {
	e.keys("ctrl+k")
	e.xdotool("type", "--delay", "15", query)
	e.keys("Return")
}

func (e *editorProcess) point(p image.Point) {
	e.xdotool("mousemove", "--window", e.window, strconv.Itoa(p.X), strconv.Itoa(p.Y))
}

func (e *editorProcess) click(p image.Point) {
	e.point(p)
	e.xdotool("click", "1")
}

// shows waits until copying the level gives these rows.
func (e *editorProcess) shows(rows ...string) {
	e.t.Helper()
	e.until(fmt.Sprintf("the level is %q", rows), func() bool { return e.copied() == strings.Join(rows, "\n")+"\n" })
}

func (e *editorProcess) copied() string {
	e.keys("ctrl+c")
	return e.output("xclip", "-out", "-selection", "clipboard")
}
