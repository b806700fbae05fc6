package share

import (
	"context"
	"embed"
	"html/template"
	"io"
	"regexp"
	"time"

	"mazewright/internal/sprite"
	"mazewright/level"
	"mazewright/render"
)

//go:embed game
var gameFiles embed.FS

// writeGame writes a page on which the pack can be played. Of each solution it holds only the length.
func writeGame(ctx context.Context, w io.Writer, p level.Pack, o Options) (notes []string, err error) {
	game := newGamePack(o.title(p))
	for i, l := range p.All() {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		game.add(l, levelName(p, i))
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
	page := template.Must(template.New("page.html").Funcs(template.FuncMap{"hex": sprite.Hex, "mix": sprite.Mix}).ParseFS(gameFiles, "game/page.html"))
	return notes, page.Execute(w, struct {
		Title       string
		Light, Dark *render.Theme
		Pack        *gamePack
		Style       template.CSS
		Script      template.JS
	}{
		o.title(p), render.Light, render.Dark, game,
		template.CSS(sources("page.css")), template.JS(sources("pack.js", "rules.js", "play.js", "board.js", "page.js", "input.js")),
	})
}

// padding matches comments and indentation, which are a third of the scripts. No string in them looks like a comment.
var padding = regexp.MustCompile(`(?m)^ *(?:(?://.*|/\*(?:[^*]|\*+[^*/])*\*+/)\n)?| // .*|/\*(?:[^*]|\*+[^*/])*\*+/`)

// sources joins some of the page's files.
func sources(names ...string) (joined string) {
	for _, name := range names {
		text, _ := gameFiles.ReadFile("game/" + name) // compiled in
		joined += padding.ReplaceAllString(string(text), "")
	}
	return joined
}
