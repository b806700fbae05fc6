package share

import (
	"context"
	"embed"
	"html/template"
	"io"
	"slices"
	"strconv"
	"strings"
	"time"

	"mazewright/internal/sprite"
	"mazewright/level"
	"mazewright/render"
)

//go:embed game
var gameFiles embed.FS

// These types are the JSON that the page reads. Its scripts describe each field.
type (
	gamePack struct {
		Levels   []gameLevel         `json:"levels"`
		Tiles    map[string]gameTile `json:"tiles"`
		Pictures []gamePicture       `json:"pictures"`
		Paths    []string            `json:"paths"`
		Player   int                 `json:"player"`

		pictureIndex map[sprite.Picture]int
		pathIndex    map[string]int
	}
	gameLevel struct {
		Name   string    `json:"name"`
		Notes  string    `json:"notes"`
		Cols   int       `json:"cols"`
		Cells  string    `json:"cells"`
		Start  int       `json:"start"`
		Stairs [][3]int  `json:"stairs"`
		Key    []gameKey `json:"key"`
		Best   int       `json:"best"`
		Proved bool      `json:"proved"`
	}
	gameKey struct {
		Picture int    `json:"picture"`
		Name    string `json:"name"`
		Help    string `json:"help"`
	}
	gameTile struct {
		Rule    string `json:"rule"`
		Letter  string `json:"letter"`
		Forbids string `json:"forbids"`
		Once    bool   `json:"once"`
		Picture int    `json:"picture"`
		Used    int    `json:"used"`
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

// writeGame writes a page on which the pack can be played. Of each solution it holds only the length.
func writeGame(ctx context.Context, w io.Writer, p level.Pack, o Options) (notes []string, err error) {
	game := gamePack{Tiles: map[string]gameTile{}, pictureIndex: map[sprite.Picture]int{}, pathIndex: map[string]int{}}
	game.Player = game.picture(render.Player([]level.Cell{{}}, 0).Picture())
	for i, l := range p.All() {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		game.Levels = append(game.Levels, game.level(l, levelName(p, i)))
	}
	notes, err = solveAll(ctx, p, o.Time, func(i int, budget time.Duration) error {
		route, err := bestRoute(ctx, p.At(i), budget)
		if err == nil {
			game.Levels[i].Best, game.Levels[i].Proved = len(route.Route), route.Shortest
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	page := template.Must(template.New("page.html").Funcs(template.FuncMap{"hex": sprite.Hex}).ParseFS(gameFiles, "game/page.html"))
	return notes, page.Execute(w, struct {
		Title       string
		Light, Dark *render.Theme
		Pack        gamePack
		Style       template.CSS
		Script      template.JS
	}{
		o.title(p), render.Light, render.Dark, game,
		template.CSS(gameFile("page.css")), template.JS(gameFile("rules.js") + gameFile("board.js") + gameFile("page.js")),
	})
}

func gameFile(name string) string {
	text, _ := gameFiles.ReadFile("game/" + name) // compiled in
	return string(text)
}

func (g *gamePack) level(l *level.Level, name string) gameLevel {
	number := func(c level.Cell) int { return c.Row*l.Cols() + c.Col }
	shown := gameLevel{
		Name: name, Notes: l.Info().Notes, Cols: l.Cols(), Cells: runLengths(strings.Join(l.Text(), "")),
		Start: -1, Stairs: [][3]int{}, Key: []gameKey{},
	}
	if start, ok := l.Start(); ok {
		shown.Start = number(start)
	}
	for ends := range slices.Chunk(l.Marks(level.Stairs), 2) {
		shown.Stairs = append(shown.Stairs, [3]int{number(ends[0]), number(ends[1]), g.picture(sprite.OfStairs(len(shown.Stairs)))})
	}
	for _, entry := range keyOf(l) {
		shown.Key = append(shown.Key, gameKey{g.picture(entry.picture), entry.name, entry.help})
	}
	for _, t := range l.Drawn() {
		g.Tiles[string(rune(t))] = g.tile(t)
	}
	return shown
}

func (g *gamePack) tile(t level.Tile) gameTile {
	rule := t.Kind()
	if rule.Candidate {
		rule = level.Floor.Kind()
	}
	tile := gameTile{Rule: rule.Legend, Once: t.Rule().Once || rule.Lettered, Picture: -1, Used: -1}
	if rule.Lettered {
		tile.Letter = t.Letter().String()
	}
	if rule.Arrow != 0 {
		tile.Forbids = string(rune(rule.Arrow.Opposite()))
	}
	if t != level.Floor && t != level.Wall {
		tile.Picture = g.picture(sprite.OfTile(t))
	}
	switch swapped := rule.Switched; {
	case swapped != 0:
		tile.Used = g.picture(sprite.OfTile(swapped))
	case t.Rule().IsBarrier(): // a trace of each key would add much to the file, and little to the game
		tile.Used = g.picture(sprite.OfTile(t).Used())
	}
	return tile
}

func (g *gamePack) picture(p sprite.Picture) int {
	return intern(g.pictureIndex, p, func() {
		drawn := gamePicture{Opacity: float32(p.Color.A) / 0xff}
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

// runLengths writes "#####.." as "#5..". No tile is a digit.
func runLengths(tiles string) string {
	var short []byte
	for tiles != "" {
		rest := strings.TrimLeft(tiles, tiles[:1])
		if run := len(tiles) - len(rest); run > 2 {
			short = strconv.AppendInt(append(short, tiles[0]), int64(run), 10)
		} else {
			short = append(short, tiles[:run]...)
		}
		tiles = rest
	}
	return string(short)
}
