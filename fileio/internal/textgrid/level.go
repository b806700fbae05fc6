package textgrid

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"mazewright/fileio/internal/source"
	"mazewright/fileio/legend"
	"mazewright/internal/words"
	"mazewright/level"
)

// ErrSecondStart is the cause of the error for a grid with two @, which may be a Moving AI map's walls.
var ErrSecondStart = errors.New("a second start")

// Alphabet says what symbols mean.
type Alphabet struct {
	Meaning func(symbol string) legend.Meaning // zero if it has none
	Hint    string                             // what to do about a symbol that has none
}

var standard = Alphabet{Meaning: legend.OfCharacter, Hint: "use " + tileCharacters() + " or a letter"}

func tileCharacters() string {
	var characters []string
	for _, kind := range level.Kinds() {
		if !kind.Lettered {
			characters = append(characters, string(rune(kind.Tile)))
		}
	}
	return strings.Join(characters, " ")
}

// Level returns the level that the grid stands for. If there are no cells, the error is at place.
func (g *Grid) Level(alphabet Alphabet, place source.Span) (*level.Level, error) {
	meanings := make([]legend.Meaning, len(g.Symbols))
	for i, s := range g.Symbols {
		meanings[i] = alphabet.Meaning(s.Name)
	}
	palette, tiles, err := g.palette(meanings)
	if err != nil {
		return nil, err
	}
	isStart := func(symbol int) bool { return palette.Rule(tiles[symbol]).Starts }
	if err := cmp.Or(g.checkKnown(meanings, alphabet.Hint), g.checkOneStart(isStart), g.checkShape(place)); err != nil {
		return nil, err
	}
	if err := place.CheckSize(g.Size()); err != nil {
		return nil, err
	}
	l, err := palette.WithRows(g.tileRows(tiles))
	if err != nil {
		return nil, err
	}
	crowd := source.NewCrowd()
	crowd[level.Stairs] = g.stairs
	crowd[level.Stairs].Kind = level.Stairs
	if err := g.addMarks(crowd, meanings); err != nil {
		return nil, err
	}
	return crowd.Place(g.settleMargin(l).WithInfo(level.Info{Name: Title(g.Title), OpenExits: g.openExits}))
}

// StandardLevel returns the level with the given rows in our own tiles. If there are none, the error is at place.
func StandardLevel(rows []source.Span, place source.Span) (*level.Level, error) {
	text := make([]string, len(rows))
	for r, row := range rows {
		text[r] = string(row.Text[:min(row.Len(), level.MaxSide+1)])
	}
	if l, err := level.FromRows(text); err == nil {
		return l, nil
	}
	// A grid mends what typing has done to the rows, or finds the place of the fault.
	g := new(Grid)
	for _, row := range rows {
		if err := g.AddRow(row); err != nil {
			return nil, err
		}
	}
	return g.Level(standard, place)
}

func (s *Symbol) quoted() string {
	if s.code < privateUse {
		return strconv.QuoteRune(s.code)
	}
	return source.Quote(s.Name)
}

func (g *Grid) checkKnown(meanings []legend.Meaning, hint string) error {
	const mostListed = 40
	first := slices.Index(meanings, "")
	if first < 0 {
		return nil
	}
	var others []string
	for i, s := range g.Symbols {
		if i > first && meanings[i] == "" {
			others = append(others, s.quoted())
		}
	}
	if more := len(others) - mostListed; more > 0 {
		others = append(others[:mostListed], words.Count(more, "other"))
	}
	fault := g.Symbols[first].quoted() + " is not a tile"
	if len(others) > 0 {
		fault += ", nor is " + words.List(others, "or")
	}
	return g.Symbols[first].places[0].Errorf("%s; %s", fault, hint)
}

func (g *Grid) checkOneStart(isStart func(symbol int) bool) error {
	var places []source.Span
	for i, s := range g.Symbols {
		if !isStart(i) {
			continue
		}
		places = append(places, s.places...)
		if len(places) > 1 && s.Name == "@" {
			return places[1].Errorf("a second start @; keep one, or read the file as movingai if @ stands for a wall").Because(ErrSecondStart)
		} else if len(places) > 1 {
			return places[1].Errorf("with %s as the start, this is a second start; keep one, or give %[1]s another meaning", s.quoted())
		}
	}
	return nil
}

func (g *Grid) checkShape(place source.Span) error {
	_, usual := g.Size()
	for r, width := range g.widths {
		if width == usual {
			continue
		}
		fault, fix := "short", "add"
		if width > usual {
			fault, fix = "long", "remove"
		}
		return g.ends[r].Errorf("row %d is too %s: it has %s where other rows have %s; %s %s",
			r+1, fault, words.Count(width, "cell"), words.Figure(usual), fix, words.Figure(max(width-usual, usual-width)))
	}
	if usual == 0 {
		return place.Errorf("there are no rows of tiles here; a level needs at least one, such as ..#*")
	}
	return g.checkSize()
}

// tileRows returns the rows with a tile for each symbol.
func (g *Grid) tileRows(bySymbol []level.Tile) []string {
	var ascii [utf8.RuneSelf]byte
	others, same := map[rune]byte{}, true
	for i, s := range g.Symbols {
		tile := byte(bySymbol[i])
		if s.code < utf8.RuneSelf {
			ascii[s.code] = tile
		} else {
			others[s.code] = tile
		}
		same = same && rune(tile) == s.code && s.code < utf8.RuneSelf
	}
	if same {
		return g.rows
	}
	var tiles []byte
	rows := make([]string, len(g.rows))
	for r, row := range g.rows {
		tiles = tiles[:0]
		for _, code := range row {
			if code < utf8.RuneSelf {
				tiles = append(tiles, ascii[code])
			} else {
				tiles = append(tiles, others[code])
			}
		}
		rows[r] = string(tiles)
	}
	return rows
}

// addMarks adds the cells whose symbols stand for marks. Two cells with one symbol are the ends of stairs,
// and so are two symbols that have a cell each.
func (g *Grid) addMarks(crowd *source.Crowd, meanings []legend.Meaning) error {
	var loneEnds []*Symbol
	for i, s := range g.Symbols {
		var err error
		switch mark, isMark := meanings[i].Mark(); {
		case !isMark:
		case mark == level.Portal:
			err = g.addPortals(s, meanings[i].Destination(), &crowd[mark])
		case mark != level.Stairs || s.Count == 2:
			err = g.addCellsOf(s, &crowd[mark])
		case s.Count == 1:
			loneEnds = append(loneEnds, s)
		default:
			err = s.places[0].Errorf("%s is on %d cells, and stairs have two ends; give each pair a symbol of its own", s.quoted(), s.Count)
		}
		if err != nil {
			return err
		}
	}
	for _, s := range loneEnds {
		if err := g.addCellsOf(s, &crowd[level.Stairs]); err != nil {
			return err
		}
	}
	return nil
}

func (g *Grid) addCellsOf(s *Symbol, marks *source.Marks) error {
	for c := range g.cellsOf(s) {
		if err := marks.Add(c, s.places[0]); err != nil {
			return err
		}
	}
	return nil
}
