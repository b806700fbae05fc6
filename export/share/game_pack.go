package share

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"mazewright/internal/sprite"
	"mazewright/level"
	"mazewright/level/play"
	"mazewright/level/rule"
	"mazewright/render"
)

// These types are the JSON that the page reads. game/pack.js describes each field.
type (
	gamePack struct {
		ID       string                     `json:"id"`
		Levels   []gameLevel                `json:"levels"`
		Tiles    map[string]json.RawMessage `json:"tiles"`
		Keys     []gameKey                  `json:"keys"`
		Pictures []gamePicture              `json:"pictures"`
		Paths    []string                   `json:"paths"`
		Hints    map[string]string          `json:"hints"`
		Player   int                        `json:"player"`
		Crate    int                        `json:"crate"`
		Placed   int                        `json:"placed"`

		pictureIndex map[sprite.Picture]int
		pathIndex    map[string]int
		keyIndex     map[gameKey]int
		characters   map[string]string // by a tile's JSON
		builtIn      [256]string       // the characters on levels with no own tiles, which all describe a tile alike
		copies       map[string]int    // of each level so far, by its fingerprint
	}
	gameLevel struct {
		Name    string      `json:"name"`
		ID      string      `json:"id"`
		Text    string      `json:"text"`
		Cols    int         `json:"cols"`
		Cells   string      `json:"cells"`
		Start   int         `json:"start"`
		Stairs  [][3]int    `json:"stairs,omitempty"`
		Portals [][4]int    `json:"portals,omitempty"`
		Crates  []int       `json:"crates,omitempty"`
		Floors  []gameFloor `json:"floors,omitempty"`
		Key     []int       `json:"key,omitempty"`
		Best    int         `json:"best"`
		Proved  bool        `json:"proved"`
	}
	gameFloor struct {
		Name string `json:"name"`
		Top  int    `json:"top"`
		Left int    `json:"left"`
		Rows int    `json:"rows"`
		Cols int    `json:"cols"`
	}
	gameKey struct {
		Picture int    `json:"picture"`
		Name    string `json:"name"`
		Help    string `json:"help"`
	}
	gamePicture struct {
		Opacity float32     `json:"opacity"`
		Shapes  []gameShape `json:"shapes"`
	}
	gameShape struct {
		Fill string `json:"fill"`
		Path int    `json:"path"`
	}
)

func newGamePack(title string) *gamePack {
	g := &gamePack{
		ID: fingerprint([]byte(title)), Tiles: map[string]json.RawMessage{}, Hints: map[string]string{"no-stairs": "There are no stairs here."},
		pictureIndex: map[sprite.Picture]int{}, pathIndex: map[string]int{}, keyIndex: map[gameKey]int{},
		characters: map[string]string{}, copies: map[string]int{},
	}
	g.picture(sprite.Picture{}) // none
	g.Player = g.picture(render.Player([]level.Cell{{}}, 0).Picture())
	blank, _ := level.New(1, 1)
	game := play.New(blank)
	s, _ := game.Begin(level.Cell{})
	for name, obstacle := range map[string]play.Obstacle{"arrow": play.Arrow, "hole": play.Hole, "crate": play.Crate, "endless": play.Endless} {
		g.Hints[name] = game.Hint(s, level.Right, obstacle)
	}
	return g
}

func fingerprint(data []byte) string { return fmt.Sprintf("%.6x", sha256.Sum256(data)) }

func (g *gamePack) add(l *level.Level, name string) {
	number := func(c level.Cell) int { return c.Row*l.Cols() + c.Col }
	shown := gameLevel{ID: g.idOf(l), Name: name, Text: l.Info().PlayerText, Cols: l.Cols(), Cells: g.cells(l), Start: -1}
	if start, ok := l.Start(); ok && !slices.Contains(l.Marks(level.Crate), start) {
		shown.Start = number(start)
	}
	for ends := range slices.Chunk(l.Marks(level.Stairs), 2) {
		shown.Stairs = append(shown.Stairs, [3]int{number(ends[0]), number(ends[1]), g.picture(sprite.OfStairs(len(shown.Stairs)))})
	}
	for ends := range slices.Chunk(l.Marks(level.Portal), 2) {
		start, end := sprite.OfPortal(len(shown.Portals))
		shown.Portals = append(shown.Portals, [4]int{number(ends[0]), number(ends[1]), g.picture(start), g.picture(end)})
	}
	for _, c := range l.Marks(level.Crate) {
		shown.Crates = append(shown.Crates, number(c))
	}
	if len(shown.Crates) > 0 {
		g.Crate, g.Placed = g.picture(sprite.OfCrate(&rule.Rule{})), g.picture(sprite.OfCrate(&rule.Rule{Target: true}))
	}
	for _, a := range floorsOf(l) {
		shown.Floors = append(shown.Floors, gameFloor{a.Name, a.Rect.Min.Row, a.Rect.Min.Col, a.Rect.Rows(), a.Rect.Cols()})
	}
	slices.SortStableFunc(shown.Floors, func(a, b gameFloor) int { return a.Rows*a.Cols - b.Rows*b.Cols })
	for _, entry := range keyOf(l) {
		key := gameKey{g.picture(entry.picture), entry.name, entry.help}
		shown.Key = append(shown.Key, intern(g.keyIndex, key, func() { g.Keys = append(g.Keys, key) }))
	}
	g.Levels = append(g.Levels, shown)
}

// idOf returns the name under which a browser keeps a player's moves on l. It depends only on what play does.
func (g *gamePack) idOf(l *level.Level) string {
	data := fmt.Append(nil, l.Cols(), l.Marks(level.Stairs), l.Marks(level.Portal), l.Marks(level.Crate))
	for _, t := range l.Drawn() {
		if own := l.Kind(t).Own; own != nil {
			data = fmt.Appendf(data, "%c%v\n", own.Symbol, l.Rule(t))
		}
	}
	for r := range l.Rows() {
		data = append(data, l.Symbols(r)...)
	}
	id := fingerprint(data)
	g.copies[id]++
	return id + strconv.Itoa(g.copies[id])
}

// cells returns a character for each cell of l, with "#####.." written as "#5..".
func (g *gamePack) cells(l *level.Level) string {
	characters := &g.builtIn
	if len(l.OwnKinds()) > 0 {
		characters = new([256]string)
	}
	for _, t := range l.Drawn() {
		if characters[t] == "" {
			characters[t] = g.character(l, t)
		}
	}
	var all strings.Builder
	for r := range l.Rows() {
		all.WriteString(l.Row(r))
	}
	var short []byte
	for tiles := all.String(); tiles != ""; {
		run := 1
		for run < len(tiles) && tiles[run] == tiles[0] {
			run++
		}
		if short = append(short, characters[tiles[0]]...); run > 2 {
			short = strconv.AppendInt(short, int64(run), 10)
		} else if run == 2 {
			short = append(short, characters[tiles[0]]...)
		}
		tiles = tiles[run:]
	}
	return string(short)
}

// character returns the one that stands for a tile throughout the pack: a built-in tile's own, if that is free. None is a digit.
func (g *gamePack) character(l *level.Level, t level.Tile) string {
	described, _ := json.Marshal(g.tile(l, t)) // it has only text and numbers
	if known, ok := g.characters[string(described)]; ok {
		return known
	}
	character := string(rune(t))
	if _, taken := g.Tiles[character]; taken || l.Kind(t).Own != nil {
		const firstFree, surrogates, pastSurrogates = 0x100, 0xd800, 0xe000
		free := rune(firstFree + len(g.Tiles))
		if free >= surrogates {
			free += pastSurrogates - surrogates
		}
		character = string(free)
	}
	g.characters[string(described)], g.Tiles[character] = character, described
	return character
}

func (g *gamePack) picture(p sprite.Picture) int {
	return intern(g.pictureIndex, p, func() {
		drawn := gamePicture{Opacity: float32(p.Color.A) / 0xff, Shapes: []gameShape{}}
		for _, shape := range p.Shapes() {
			path := shape.Path.SVG()
			drawn.Shapes = append(drawn.Shapes, gameShape{sprite.Hex(shape.Fill), intern(g.pathIndex, path, func() { g.Paths = append(g.Paths, path) })})
		}
		g.Pictures = append(g.Pictures, drawn)
	})
}

// intern numbers keys in the order in which they come, and calls add for each new one.
func intern[K comparable](indexes map[K]int, key K, add func()) int {
	if _, known := indexes[key]; !known {
		indexes[key] = len(indexes)
		add()
	}
	return indexes[key]
}
