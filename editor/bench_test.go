package editor

import (
	"fmt"
	"image"
	"runtime"
	"slices"
	"testing"
	"time"

	"mazewright/generate"
	"mazewright/level"
	"mazewright/render"
)

func mazeDesk(b *testing.B, side int) *desk {
	l, err := generate.Maze(b.Context(), side, side, generate.MazeOptions{Doors: 26, Seed: 1})
	if err != nil {
		b.Fatal(err)
	}
	d := deskOn(b, level.Single(l))
	b.Cleanup(d.Close)
	return d
}

// brushStep returns a function that times what the UI thread does for one step of a drag: the edit,
// and a repaint of the whole 1280x800 view with every verdict shown. The analysis that the edit
// starts runs on other threads, and ends between steps.
func brushStep(b *testing.B, side int, zoomed bool) func() time.Duration {
	d := mazeDesk(b, side)
	var view render.Viewport
	paint := func() {
		view.Paint(&render.Scene{Level: d.Level(), Theme: render.Light, Shading: d.Starts.Verdicts.Value.Shading}, image.Pt(1280, 800), 1, d.Pointer.Cursor())
	}
	paint()
	if zoomed {
		view.Zoom(100/view.Percent(), view.Centre())
	}
	step := 0
	return func() time.Duration {
		d.Tools.Cancel()
		d.Tools.Press(at(side/2, side/2), Modifiers{})
		d.validStarts()
		d.Until(b, "the analysis ends", func() bool { return !d.Starts.Doors.Running && !d.Overview.Problems.Running })
		step++
		began := time.Now()
		d.Tools.Drag(at(side/2, side/2).Step(level.Directions()[step%4]))
		paint()
		return time.Since(began)
	}
}

// BenchmarkBrushStep reports the median cost at 50x50, and that at 1024x1024 as a multiple of it.
func BenchmarkBrushStep(b *testing.B) {
	for _, zoomed := range []bool{false, true} {
		b.Run(fmt.Sprint("zoomed=", zoomed), func(b *testing.B) {
			small, large := brushStep(b, 50, zoomed), brushStep(b, 1024, zoomed)
			var smallTimes, largeTimes []time.Duration
			for b.Loop() {
				for range 25 {
					smallTimes, largeTimes = append(smallTimes, small()), append(largeTimes, large())
				}
			}
			median := func(times []time.Duration) float64 {
				slices.Sort(times)
				return times[len(times)/2].Seconds() * 1000
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(median(smallTimes), "ms-at-50")
			b.ReportMetric(median(largeTimes), "ms-at-1024")
			b.ReportMetric(median(largeTimes)/median(smallTimes), "ratio")
		})
	}
}

// BenchmarkHistory reports the memory that 10,000 one-cell edits of a 1024x1024 level hold.
func BenchmarkHistory(b *testing.B) {
	live := func() float64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return float64(stats.HeapAlloc) / 1e6
	}
	for b.Loop() {
		d := deskOn(b, level.Single(must(level.New(1024, 1024))))
		d.Close()
		before := live()
		for i := range 10_000 {
			d.paint(level.Cell{Row: i * 37 % 1024, Col: i / 10})
		}
		b.ReportMetric(live()-before, "MB")
		if len(d.history.versions) != 10_001 {
			b.Fatalf("there are %d versions", len(d.history.versions))
		}
	}
}

// BenchmarkPlayback reports the cost of one frame of a thousand adventurers and their routes.
func BenchmarkPlayback(b *testing.B) {
	l, err := generate.Crowd(64, 64, generate.CrowdRooms, generate.CrowdOptions{Agents: 1000, Seed: 1})
	if err != nil {
		b.Fatal(err)
	}
	d := deskOn(b, level.Single(l))
	d.SetPuzzle(Escape)
	d.Until(b, "there is a plan", func() bool { return d.Escape.Plan.Value.Plan != nil })
	d.Close()
	var view render.Viewport
	crowd, frame := d.Escape.Plan.Value.Crowd, 0
	for b.Loop() {
		s := &render.Scene{Level: l, Theme: render.Light, Routes: crowd.Routes(render.Light)}
		frame++
		crowd.Show(s, float64(frame%15)/15)
		view.Paint(s, image.Pt(1280, 800), 1, level.Cell{})
	}
}
