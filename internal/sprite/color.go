package sprite

import (
	"errors"
	"fmt"
	"image/color"
	"strconv"
	"strings"

	"mazewright/level"
)

// Things that work together share a colour.
const gold, copper, steel = 0xe0a210, 0xcc6a2e, 0x7d8ba6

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
