package guess

import (
	"fmt"
	"strings"

	"mazewright/fileio/legend"
	"mazewright/internal/words"
)

// Colours is [Grid.Fill] for a picture: dark greys are wall and light ones floor.
// Of just two colours the darker is wall, unless lightWalls is set.
func Colours(colours []legend.Use, lightWalls bool) (notes []string) {
	type shade struct{ r, g, b int }
	shades := make([]shade, len(colours))
	for i, c := range colours {
		fmt.Sscanf(c.Symbol, "#%02x%02x%02x", &shades[i].r, &shades[i].g, &shades[i].b)
	}
	brightness := func(s shade) int { return (3*s.r + 6*s.g + s.b) / 10 }
	taken := map[legend.Meaning][]string{}
	for i, s := range shades {
		c := &colours[i]
		isGrey, dark := max(s.r, s.g, s.b)-min(s.r, s.g, s.b) < 48, brightness(s) < 128
		if len(colours) == 2 {
			other := colours[1-i].Meaning
			isGrey, dark = true, other == floor || other != wall && brightness(s) < brightness(shades[1-i]) != lightWalls
		}
		switch {
		case c.Meaning != "":
			continue
		case isGrey && dark:
			c.Meaning = wall
		case isGrey:
			c.Meaning = floor
		case s.g > 2*max(s.r, s.b):
			c.Guess = start
		case s.r > 2*max(s.g, s.b):
			c.Guess = exit
		default:
			c.Guess = floor
		}
		taken[c.Meaning] = append(taken[c.Meaning], c.Symbol)
	}
	var parts []string
	for _, m := range []legend.Meaning{wall, floor} {
		if len(taken[m]) > 0 {
			parts = append(parts, fmt.Sprintf("%s for %v", strings.Join(taken[m], ", "), m))
		}
	}
	if len(parts) == 0 {
		return nil
	}
	return []string{"The colours were taken so: " + words.List(parts, "and") + "."}
}
