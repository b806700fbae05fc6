package share

import (
	"bytes"
	"context"
	"os"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"

	"mazewright/internal/testing/tooltest"
	"mazewright/level"
)

func packOf(t testing.TB, levels ...*level.Level) level.Pack {
	t.Helper()
	p, err := level.NewPack(levels...)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func gameOf(t testing.TB, levels ...*level.Level) (page []byte, notes []string) {
	t.Helper()
	var file bytes.Buffer
	notes, err := Game.Write(t.Context(), &file, packOf(t, levels...), Options{Time: time.Hour})
	if err != nil {
		t.Fatal(err)
	}
	return file.Bytes(), notes
}

// patience only turns a hang into a failure.
const patience = 5 * time.Minute

// tab is a game that is open from disk in headless Chromium.
type tab struct {
	*testing.T
	ctx  context.Context
	path string
}

// open fails the test if the page throws, or asks for anything but itself.
func open(t *testing.T, levels ...*level.Level) tab {
	t.Helper()
	tooltest.Require(t, "chromium")
	page, _ := gameOf(t, levels...)
	path := filepath.Join(t.TempDir(), "game.html")
	if err := os.WriteFile(path, page, 0o666); err != nil {
		t.Fatal(err)
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath("chromium"), chromedp.DisableGPU,
		chromedp.Flag("disable-component-update", true), chromedp.WindowSize(1100, 700), chromedp.WSURLReadTimeout(patience),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND")) // keeps the browser's own services off the network
	ctx, stopBrowser := chromedp.NewExecAllocator(context.Background(), options...)
	var mutex sync.Mutex
	var faults []string
	ctx, closeTab := chromedp.NewContext(ctx, chromedp.WithListener(func(event any) {
		mutex.Lock()
		defer mutex.Unlock()
		switch e := event.(type) {
		case *runtime.EventExceptionThrown:
			faults = append(faults, e.ExceptionDetails.Exception.Description)
		case *network.EventRequestWillBeSent:
			if url := e.Request.URL; url != "file://"+path && url != "data:," && url != "about:blank" {
				faults = append(faults, "a request for "+url)
			}
		}
	}))
	t.Cleanup(func() {
		closeTab()
		stopBrowser()
		mutex.Lock()
		defer mutex.Unlock()
		if len(faults) > 0 {
			t.Errorf("the page made %q", faults)
		}
	})
	b := tab{t, ctx, path}
	b.run(chromedp.Navigate("file://" + path))
	b.waitsForPaint()
	return b
}

func (b tab) run(actions ...chromedp.Action[chromedp.Void]) {
	b.Helper()
	if err := chromedp.Do(b.ctx, actions...); err != nil {
		b.Fatal(err)
	}
}

// sees checks the value of an expression in the page.
func (b tab) sees(expression, want string) {
	b.Helper()
	got, err := chromedp.Run(b.ctx, chromedp.Evaluate[string]("String("+expression+")"))
	if err != nil || got != want {
		b.Errorf("%s is %q, want %q (%v)", expression, got, want, err)
	}
}

// waitsFor returns once an expression in the page is true.
func (b tab) waitsFor(expression string) {
	b.Helper()
	if _, err := chromedp.Run(b.ctx, chromedp.Poll[bool](expression, chromedp.WithPollingTimeout(patience))); err != nil {
		b.Fatalf("%s: %v", expression, err)
	}
}

// waitsForPaint returns once the page as it now stands is on the screen, since input goes by what is there.
func (b tab) waitsForPaint() {
	b.Helper()
	b.run(chromedp.Evaluate[chromedp.Void](`window.painted = false; void requestAnimationFrame(() => requestAnimationFrame(() => window.painted = true))`))
	b.waitsFor(`window.painted`)
}

// tap touches a button, and again if a busy machine has drawn the touch out into a long press.
func (b tab) tap(id string) {
	b.Helper()
	for range 20 {
		began := time.Now()
		b.run(chromedp.Tap(chromedp.ID(id)))
		if time.Since(began) < 500*time.Millisecond {
			return
		}
	}
}

func click(id string) chromedp.Action[chromedp.Void] { return chromedp.Click(chromedp.ID(id)) }

func (b tab) touch(kind input.DispatchTouchEventType, points ...*input.TouchPoint) {
	b.Helper()
	if _, err := chromedp.Call(b.ctx, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: kind, TouchPoints: points}); err != nil {
		b.Fatal(err)
	}
}
