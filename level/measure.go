package level

import (
	"errors"
	"strconv"
	"strings"
)

// Measure is a length in metres, or a speed in metres a second. Zero stands for none given.
type Measure float64

// ParseMeasure reads a measure as people type it: 0.5, 0,5, "0.5 m" or "1.2 m/s".
func ParseMeasure(text string) (Measure, error) {
	text = strings.TrimSuffix(strings.TrimSuffix(strings.TrimSpace(text), "/s"), "m")
	value, err := strconv.ParseFloat(strings.Replace(strings.TrimSpace(text), ",", ".", 1), 64)
	if err != nil || !(value >= 0.01 && value <= 100) {
		return 0, errors.New("give a number from 0.01 to 100, in metres or metres a second")
	}
	return Measure(value), nil
}

// String returns the number without its unit.
func (m Measure) String() string { return strconv.FormatFloat(float64(m), 'f', -1, 64) }
