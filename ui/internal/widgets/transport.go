package widgets

import (
	"math"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

// At normal speed a step takes a quarter of a second.
const stepsPerSecond = 4

var (
	speeds     = []float64{0.25, 1, 2, 4, 16, 64}
	speedNames = []string{"¼×", "1×", "2×", "4×", "16×", "64×"}
)

// Transport plays, steps and scrubs through a number of steps.
type Transport struct {
	*fyne.Container
	changed func()
	time    float64
	steps   int
	speed   float64

	slider    *Slider
	play      *Tappable
	animation *fyne.Animation // nil while paused, so that an idle window does not repaint
}

// NewTransport returns a transport that calls changed whenever its time moves.
func NewTransport(changed func()) *Transport {
	t := &Transport{changed: changed, speed: 1}
	t.slider = NewSlider(t.Seek)
	t.play = NewIconButton(theme.MediaPlayIcon(), "Play or pause (Space)", t.Toggle)
	speed := NewChoice(speedNames, func(i int) { t.speed = speeds[i] })
	speed.Set(speedNames, 1)
	t.Container = Column(0, t.slider, Row(2,
		NewIconButton(theme.MediaSkipPreviousIcon(), "Back to the beginning", func() { t.Seek(0) }),
		NewIconButton(theme.NavigateBackIcon(), "Step back (,)", func() { t.Step(-1) }),
		t.play,
		NewIconButton(theme.NavigateNextIcon(), "Step forward (.)", func() { t.Step(1) }),
		NewIconButton(theme.MediaSkipNextIcon(), "On to the end", func() { t.Seek(t.steps) }),
		layout.NewSpacer(), Sized(76, 0, speed)))
	return t
}

// Time returns the steps played, which may fall between two.
func (t *Transport) Time() float64 { return t.time }

// Playing reports whether the time is running.
func (t *Transport) Playing() bool { return t.animation != nil }

// Load pauses at the beginning of a number of steps, without calling back.
func (t *Transport) Load(steps int) { t.load(steps, 0) }

// Follow pauses at a step of a number of steps, without calling back, unless it is there already.
func (t *Transport) Follow(steps, at int) {
	if steps != t.steps || at != int(t.time) {
		t.load(steps, float64(at))
	}
}

func (t *Transport) load(steps int, at float64) {
	t.halt()
	t.steps, t.time, t.slider.Max, t.slider.Value = steps, at, float64(max(1, steps)), at
	t.slider.Refresh()
}

// Seek pauses at a step.
func (t *Transport) Seek(step int) {
	t.halt()
	t.moveTo(float64(step))
}

// Step pauses a number of steps further on.
func (t *Transport) Step(by int) { t.Seek(int(math.Round(t.time)) + by) }

// Pause stops on the nearest step.
func (t *Transport) Pause() {
	if t.animation != nil {
		t.Step(0)
	}
}

// Toggle plays or pauses. At the end it plays from the beginning.
func (t *Transport) Toggle() {
	if t.animation != nil || t.steps == 0 {
		t.Pause()
		return
	}
	if t.time >= float64(t.steps) {
		t.time = 0
	}
	last := time.Now()
	var animation *fyne.Animation
	animation = fyne.NewAnimation(time.Second, func(float32) {
		if t.animation != animation {
			return
		}
		now := time.Now()
		next := t.time + now.Sub(last).Seconds()*stepsPerSecond*t.speed
		last = now
		if next >= float64(t.steps) {
			t.halt()
		}
		t.moveTo(next)
	})
	animation.RepeatCount, t.animation = fyne.AnimationRepeatForever, animation
	t.play.setIcon(theme.MediaPauseIcon())
	animation.Start()
}

func (t *Transport) halt() {
	if t.animation != nil {
		t.animation.Stop()
		t.animation = nil
		t.play.setIcon(theme.MediaPlayIcon())
	}
}

func (t *Transport) moveTo(time float64) {
	t.time = max(0, min(time, float64(t.steps)))
	if step := math.Floor(t.time); step != t.slider.Value {
		t.slider.Value = step
		t.slider.Refresh()
	}
	t.changed()
}

// Slider chooses a whole number, and passes on the keys that it has no use for.
type Slider struct{ widget.Slider }

// NewSlider returns a slider from 0 to 1 that calls moved when the user moves it.
func NewSlider(moved func(int)) *Slider {
	s := new(Slider)
	s.ExtendBaseWidget(s)
	s.Step, s.Max, s.OnChanged = 1, 1, func(value float64) { moved(int(value)) }
	return s
}

// TypedRune is part of [fyne.Focusable].
func (s *Slider) TypedRune(r rune) { passRune(s, r) }

// TypedKey is part of [fyne.Focusable].
func (s *Slider) TypedKey(key *fyne.KeyEvent) {
	if key.Name == fyne.KeyLeft || key.Name == fyne.KeyRight {
		s.Slider.TypedKey(key)
	} else {
		passKey(s, key)
	}
}
