package sokoban

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"mazewright/fileio/internal/source"
)

const maxMoves = 1_000_000

// ReadMoves returns the first moves in text, in capitals. They may have run lengths, take several lines and follow a title.
// T is our own letter, for stairs.
func ReadMoves(text source.Span) (string, error) {
	const letters = "udlrtUDLRT"
	var moves []byte
	for rest := text; !rest.Empty(); {
		var line source.Span
		line, rest, _ = rest.Cut('\n')
		if _, after, labelled := line.Cut(':'); labelled && len(moves) == 0 {
			line = after
		}
		line = line.Trim()
		if other := bytes.TrimLeft(line.Text, letters+"0123456789() *"); len(other) > 0 || !bytes.ContainsAny(line.Text, letters) {
			switch char, _ := utf8.DecodeRune(other); {
			case char == '[' || char == '{':
				return "", line.From(line.Len() - len(other)).Errorf("these moves are for a game in reverse or with several players, which cannot be played here")
			case len(other) > 0 && line.Len()-len(other) >= 4 && bytes.ContainsAny(line.Text[:4], letters):
				return "", line.From(line.Len()-len(other)).Errorf("%q is no move; use l, u, r and d", char)
			case len(moves) > 0:
				return string(moves), nil
			}
			continue
		}
		more, err := expand(line, maxMoves-len(moves))
		if err != nil {
			return "", err
		}
		moves = append(moves, strings.NewReplacer(" ", "", "*", "").Replace(strings.ToUpper(string(more)))...)
	}
	if len(moves) == 0 {
		return "", text.Errorf("there are no moves here; they are written as in rrUUld")
	}
	return string(moves), nil
}
