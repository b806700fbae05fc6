//go:build linux

package ui

import (
	"fmt"
	"image"
	"image/color"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"mazewright/fileio"
	"mazewright/internal/sprite"
	"mazewright/internal/testing/leveltest"
	"mazewright/judge"
	"mazewright/level"
	"mazewright/render"
)

func levelIn(t *testing.T, text string) *level.Level {
	t.Helper()
	result, err := fileio.Read(strings.NewReader(text), "file", fileio.ReadOptions{})
	if err != nil {
		t.Fatal(err)
	}
	return result.Pack.At(0)
}

func wantAccepted(t *testing.T, in judge.Input, output string) {
	t.Helper()
	if report, err := in.Check(t.Context(), strings.NewReader(output)); err != nil || report.Verdict != judge.Accepted {
		t.Errorf("the judge says %v (%v) of\n%s", report, err, output)
	}
}

func TestOpenClickSaveAndExport(t *testing.T) {
	d := newDesktop(t)
	d.write("small.txt", ".a.\n#.#\n.A*\n")
	e := d.launch("Keep")
	e.keys("ctrl+o")
	e.chooseFile("Open File", "small.txt")
	e.titled("small.txt")
	e.click(middle(e.findGrid(3, 3).cell(1, 3)))
	e.titled("small.txt*")

	e.keys("ctrl+shift+s")
	e.chooseFile("Save File", "renamed")
	e.titled("renamed.maze")
	e.command("maze with keys judge input")
	e.chooseFile("Save File", "case.in")

	want := []string{".a#", "#.#", ".A*"}
	if got := levelIn(t, e.read("renamed.maze")).Text(); !slices.Equal(got, want) {
		t.Errorf("saved %q, want %q", got, want)
	}
	if got := strings.Join(strings.Fields(e.read("case.in")), ""); got != `{".a#","#.#",".A*"}` {
		t.Errorf("exported %s", got)
	}
	if got := e.read("small.txt"); got != ".a.\n#.#\n.A*\n" {
		t.Errorf("the original became %q", got)
	}
}

func TestDrawRepairPlaytestSaveAndReopen(t *testing.T) {
	d := newDesktop(t)
	e := d.launch("Keep")
	e.keys("ctrl+n 3 Tab 5 Return")
	e.titled("Untitled")
	e.keys("4 Return Right Right 7 Return Down Left Left Return Right Right 1 Return Up Right Right 5 Return")
	e.shows("@.A.*", "a.#..", ".....")

	// The start is boring. Pointing at it marks the gap, and a wall there mends it.
	g := e.findGrid(3, 5)
	e.point(middle(g.cell(1, 1)))
	gap := e.sees("the gap is marked", g.Rectangle, render.Light.Alert)
	e.keys("1")
	e.click(middle(gap))
	e.until("the start is valid", func() bool {
		out := e.output(program(t), "explain", "--json", e.write("copied.txt", e.copied()))
		return strings.Contains(strings.ReplaceAll(out, " ", ""), `"verdict":"valid"`)
	})
	repaired := strings.Fields(e.copied())

	// The first try stops at the locked door, so the player ends on the exit only if keys work.
	e.keys("F5 Right Right Left Down Up Right Right Right Right")
	player := render.Player([]level.Cell{{}}, 0).Color
	e.until("the player is on the exit", func() bool {
		return !boundsOf(e.screenshot(e.window), e.findGrid(3, 5).cell(1, 5), player).Empty()
	})
	e.keys("Escape ctrl+q Return")
	e.chooseFile("Save File", "first.maze")
	e.awaitExit()

	d.launch("first.maze").shows(repaired...)
}

func TestDesignApplyUndoAndExportARoom(t *testing.T) {
	d := newDesktop(t)
	drawn := []string{"@....", ".....", ".....", "....*"}
	e := d.launch("room.txt", d.write("room.txt", strings.Join(drawn, "\n")))
	e.keys("ctrl+2")
	e.sees("the design is previewed", e.findGrid(4, 5).Rectangle, render.Light.ProposedWall)
	e.keys("ctrl+Return")
	e.titled("room.txt*")
	e.keys("ctrl+z")
	e.titled("room.txt")
	e.shows(drawn...)

	e.keys("ctrl+y")
	e.command("puzzle rooms output")
	e.chooseFile("Save File", "designed.ans")
	designed := e.read("designed.ans")
	if wantAccepted(t, judge.OfWidths(5), designed); !strings.HasPrefix(designed, "13\nS") || !strings.HasSuffix(designed, "E\n") {
		t.Errorf("the ends moved:\n%s", designed)
	}
}

func TestPlayAnEscapeAndExportThePlan(t *testing.T) {
	d := newDesktop(t)
	d.write("hall.map", "type octile\nheight 3\nwidth 5\nmap\n..@..\n.....\n..@..\n")
	scenario := d.write("hall.scen", "version 1\n0\thall.map\t5\t3\t0\t0\t4\t2\t6\n0\thall.map\t5\t3\t0\t2\t4\t0\t6\n")
	e := d.launch("hall.scen", scenario)
	g, first := e.findGrid(3, 5), sprite.LetterColor(0)
	e.sees("the plan is drawn", g.cell(1, 1), first)
	e.keys("space")
	e.until("everyone has left", func() bool { return boundsOf(e.screenshot(e.window), g.Rectangle, first).Empty() })

	e.command("plan as judge output")
	e.chooseFile("Save File", "plan.txt")
	result, err := fileio.ReadFile(scenario, fileio.ReadOptions{})
	if err != nil {
		t.Fatal(err)
	}
	wantAccepted(t, judge.CrossTheMaze.Of(result.Pack.At(0)), e.read("plan.txt"))
}

func TestKilledWorkIsRecovered(t *testing.T) {
	for _, signal := range []syscall.Signal{syscall.SIGKILL, syscall.SIGTERM, syscall.SIGHUP} {
		t.Run(signal.String(), func(t *testing.T) {
			d := newDesktop(t)
			e := d.launch("Keep")
			e.keys("ctrl+n 1 Tab 3 Return Right Return")
			e.titled("Untitled*")
			// The others come at once, so the work must be written on the way out.
			if signal == syscall.SIGKILL {
				e.until("the work is kept", func() bool {
					copies, _ := filepath.Glob(d.path(".config/mazewright/recovery/*.maze"))
					return len(copies) > 0
				})
			}
			if err := e.cmd.Process.Signal(signal); err != nil {
				t.Fatal(err)
			}
			e.awaitExit()

			e = d.launch("Keep")
			e.until("a sheet dims the window", func() bool {
				img := e.screenshot(e.window)
				return countOf(img, render.Light.Backdrop) < 1000 && countOf(img, render.Light.Accent) > 1000
			})
			e.keys("Return")
			e.titled("Untitled*")
			e.shows(".#.")
		})
	}
}

// Fyne hears these signals too, and ends its loop while a large level is still being written.
func TestASignalEndsTheEditorCleanly(t *testing.T) {
	d := newDesktop(t)
	large := d.write("large.txt", strings.Repeat(strings.Repeat(".", 2000)+"\n", 2000))
	for _, signal := range []syscall.Signal{syscall.SIGTERM, syscall.SIGINT} {
		e := d.launch("large.txt", large)
		e.keys("Right Return")
		e.titled("large.txt*")
		if err := e.cmd.Process.Signal(signal); err != nil {
			t.Fatal(err)
		}
		e.awaitExit()
		if !e.cmd.ProcessState.Success() {
			t.Errorf("after %v: %v", signal, e.cmd.ProcessState)
		}
		if err := os.RemoveAll(d.path(".config/mazewright/recovery")); err != nil {
			t.Fatal(err)
		}
	}
}

func TestClicksLandOnTheRightCellAtEveryScale(t *testing.T) {
	for _, scale := range []string{"1", "1.5", "2"} {
		t.Run(scale, func(t *testing.T) {
			const rows, cols = 9, 21
			d := newDesktop(t)
			d.env = append(d.env, "FYNE_SCALE="+scale)
			want := slices.Repeat([]string{strings.Repeat(".", cols)}, rows)
			e := d.launch("blank.txt", d.write("blank.txt", strings.Join(want, "\n")))
			g := e.findGrid(rows, cols)
			// The first pixel of a cell and the last leave no room for an error either way.
			for i, c := range [][2]int{{1, 1}, {2, 20}, {9, 2}, {9, 21}, {5, 11}, {6, 15}} {
				pixel := g.cell(c[0], c[1]).Min
				if i%2 == 1 {
					pixel = g.cell(c[0], c[1]).Max.Sub(image.Pt(1, 1))
				}
				e.click(pixel)
				row := want[c[0]-1]
				want[c[0]-1] = row[:c[1]-1] + "#" + row[c[1]:]
			}
			e.shows(want...)
		})
	}
}

func TestAltClickPicksWithoutOpeningTheMenu(t *testing.T) {
	d := newDesktop(t)
	e := d.launch("pick.txt", d.write("pick.txt", "..+\n...\n"))
	e.point(middle(e.findGrid(2, 3).cell(1, 3)))
	e.xdotool("keydown", "alt", "click", "1", "keyup", "alt")
	// An open menu would take Enter.
	e.until("Enter paints the waypoint", func() bool {
		e.keys("Return")
		return e.copied() == "+.+\n...\n"
	})
}

func TestThePreviewGoesWhenThePointerLeavesTheWindow(t *testing.T) {
	d := newDesktop(t)
	e := d.launch("blank.txt", d.write("blank.txt", "...\n...\n"))
	at := middle(e.findGrid(2, 3).cell(2, 2))
	isFloor := func() bool { return color.NRGBAModel.Convert(e.screenshot(e.window).At(at.X, at.Y)) == e.colors.Floor }
	e.point(at)
	e.until("the wall is previewed", func() bool { return !isFloor() })
	e.xdotool("mousemove", "2399", "1599")
	e.until("the preview is gone", isFloor)
}

// BenchmarkIdle reports how often the software renderer's threads run while nothing happens, and,
// to show that the count can rise, while the pointer moves.
func BenchmarkIdle(b *testing.B) {
	e := newDesktop(b).launch("Keep")
	g := e.findGrid(11, 23)
	wakeUps := func() (total int) {
		threads := leveltest.Glob(b, fmt.Sprintf("/proc/%d/task/*/status", e.cmd.Process.Pid))
		for _, thread := range threads {
			status, _ := os.ReadFile(thread)
			if _, rest, ok := strings.Cut(string(status), "\nvoluntary_ctxt_switches:"); ok && strings.Contains(string(status), "llvmpipe") {
				var n int
				_, _ = fmt.Sscan(rest, &n)
				total += n
			}
		}
		return total
	}
	for b.Loop() {
		before := wakeUps()
		for col := 1; col <= 17; col++ {
			e.point(middle(g.cell(3, col)))
		}
		e.xdotool("sleep", "2")
		settled := wakeUps()
		e.xdotool("sleep", "5")
		b.ReportMetric(float64(settled-before), "wake-ups-moving")
		b.ReportMetric(float64(wakeUps()-settled), "wake-ups-in-5s-idle")
	}
}
