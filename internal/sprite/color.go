package sprite

import (
	"errors"
	"fmt"
	"image/color"
	"strconv"
	"strings"

	"slices"

	"mazewright/level"
)

// Things that work together share a colour.
const gold, copper, steel, wood, leaf = 0xe0a210, 0xcc6a2e, 0x7d8ba6, 0xb9833f, 0x2f9e44

var white, black = RGB(0xffffff), RGB(0)

// Each is dark enough to carry a white letter and bright enough for the dark floor.
var letterColors = [...]uint32{
	0xd6336c, 0x1c7ed6, 0xd9660b, 0x8a4fe0, 0x0c8f9e, 0xa67c00, 0xb83fc4,
	0x5c940d, 0xd63a2f, 0x5568e8, 0x9c6644, 0x12876a, 0x6b7a90,
}

// LetterColor returns the colour of a door and its key.
func LetterColor(l level.Letter) color.NRGBA { return RGB(letterColors[int(l)%len(letterColors)]) }

// RGB returns the opaque colour 0xrrggbb.
func RGB(hex uint32) color.NRGBA {
	return color.NRGBA{uint8(hex >> 16), uint8(hex >> 8), uint8(hex), 0xff}
}

// Hex returns c as "#rrggbb".
func Hex(c color.NRGBA) string { return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B) }

// ParseHex undoes [Hex].
func ParseHex(text string) (color.NRGBA, error) {
	digits := strings.TrimPrefix(text, "#")
	hex, err := strconv.ParseUint(digits, 16, 32)
	if err != nil || len(digits) != 6 {
		return color.NRGBA{}, errors.New(`a colour must be six hexadecimal digits, as in "#d6336c"`)
	}
	return RGB(uint32(hex)), nil
}

// Mix returns the opaque colour that lies share of the way from a to b.
func Mix(a, b color.NRGBA, share float32) color.NRGBA {
	channel := func(x, y uint8) uint8 { return uint8(float32(x) + (float32(y)-float32(x))*share + 0.5) }
	return color.NRGBA{channel(a.R, b.R), channel(a.G, b.G), channel(a.B, b.B), 0xff}
}

// NamedColor is a colour that a designer can ask for by name.
type NamedColor struct {
	Name  string
	Color color.NRGBA
}

// Colors are those that own tiles are offered, in the order in which they are handed out.
var Colors = []NamedColor{
	{"red", RGB(0xd63a2f)}, {"blue", RGB(0x1c7ed6)}, {"green", RGB(leaf)}, {"purple", RGB(0x8a4fe0)},
	{"orange", RGB(0xe8740c)}, {"teal", RGB(0x0c9aa8)}, {"pink", RGB(0xe64f9c)}, {"yellow", RGB(0xd9b310)},
	{"brown", RGB(0x9c6644)}, {"grey", RGB(steel)},
}

var colorSynonyms = map[string]string{"gold": "yellow", "golden": "yellow", "silver": "grey", "gray": "grey", "cyan": "teal", "violet": "purple"}

// ColorIn returns the colour that a word of text names, or zero.
func ColorIn(text string) color.NRGBA {
	for _, word := range wordsOf(text) {
		for _, c := range Colors {
			if c.Name == word || c.Name == colorSynonyms[word] {
				return c.Color
			}
		}
	}
	return color.NRGBA{}
}

// LeastUsed returns the first of [Colors] that has the lowest count.
func LeastUsed(counts map[color.NRGBA]int) color.NRGBA {
	return slices.MinFunc(Colors, func(a, b NamedColor) int { return counts[a.Color] - counts[b.Color] }).Color
}
