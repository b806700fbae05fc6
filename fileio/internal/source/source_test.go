package source

import (
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

func TestDecodingLosesNothing(t *testing.T) {
	long := strings.Repeat("#..\n", 30_000)
	utf16 := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	for name, c := range map[string]struct {
		encoding encoding.Encoding
		text     string
	}{
		"ASCII":               {unicode.UTF8, long},
		"UTF-8":               {unicode.UTF8, "é" + long + "é\ufeff"},
		"UTF-8 with a mark":   {unicode.UTF8BOM, long + "é"},
		"UTF-16 that shrinks": {utf16, long + "迷"},
		"UTF-16 that grows":   {utf16, strings.Repeat("迷路", 30_000) + long},
		"Windows-1252":        {charmap.Windows1252, long + "é" + long + "€" + long},
	} {
		decoders := []func([]byte, string) (*File, error){DecodeTyped, Decode}
		if c.encoding == charmap.Windows1252 {
			decoders = decoders[:1]
		}
		for _, decode := range decoders {
			data, _ := c.encoding.NewEncoder().Bytes([]byte(c.text))
			f, err := decode(data, "in")
			if err != nil || string(f.text) != c.text {
				t.Fatalf("%s was misread: %v", name, err)
			}
		}
	}
}
