package cli

import (
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"time"

	"golang.org/x/term"
)

const (
	progressDelay    = 300 * time.Millisecond // quick work shows no bar at all
	progressInterval = 100 * time.Millisecond
	progressBarWidth = 20
)

// progressBar is one line of standard error that is redrawn in place. It is safe for concurrent use.
type progressBar struct {
	mu       sync.Mutex
	terminal io.Writer // nil off a terminal
	width    int
	nextDraw time.Time
	drawn    int // characters now on the line
}

// progress returns a bar that shows only if standard error is a terminal. Clear it before printing anything.
func (con *console) progress() *progressBar {
	bar := &progressBar{nextDraw: time.Now().Add(progressDelay)}
	if file, ok := con.stderr.(*os.File); ok && !con.quiet && term.IsTerminal(int(file.Fd())) {
		bar.terminal, bar.width = file, 80
		if width, _, err := term.GetSize(int(file.Fd())); err == nil && width > 1 {
			bar.width = width
		}
	}
	return bar
}

// show draws the share of the work that is done, from 0 to 1, and a caption.
func (b *progressBar) show(done float64, caption string) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.terminal == nil || time.Now().Before(b.nextDraw) {
		return
	}
	b.nextDraw = time.Now().Add(progressInterval)
	filled := min(max(int(done*progressBarWidth), 0), progressBarWidth)
	line := []rune(fmt.Sprintf("[%-*s] %s", progressBarWidth, strings.Repeat("=", filled), caption))
	line = line[:min(len(line), b.width-1)] // a line that wraps cannot be redrawn
	fmt.Fprintf(b.terminal, "\r%-*s", b.drawn, string(line))
	b.drawn = len(line)
}

// clear removes the bar until the next show. It uses spaces, which every Windows console understands.
func (b *progressBar) clear() {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.drawn > 0 {
		fmt.Fprintf(b.terminal, "\r%*s\r", b.drawn, "")
		b.drawn = 0
	}
}
