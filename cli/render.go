package cli

import (
	"context"
	"io"

	"github.com/spf13/cobra"

	"mazewright/export"
	"mazewright/render"
)

type renderFlags struct {
	read    readFlags
	open    openDoors
	overlay render.Overlay
	format  export.PictureFormat
	art     bool
}

func (con *console) renderCommand() *cobra.Command {
	var f renderFlags
	cmd := &cobra.Command{
		Use:   "render IN OUT",
		Short: "Draw a level, with an answer on it, as PNG, SVG or GIF",
		Long: `Draw a level, with an answer on it, as PNG, SVG or GIF.

OUT ends in .png, .svg or .gif, or is - for standard output with --to. A GIF of
a route, a plan or a softlock is animated.`,
		Example: `  mazewright render cellar.maze cellar.png
  mazewright render cellar.maze cellar.svg --overlay starts
  mazewright render castle.tmx castle.png --art --overlay route
  mazewright render den.map escape.gif --overlay plan --scen den.scen --agents 50`,
		Args:              arguments("IN", "OUT"),
		ValidArgsFunction: completeFiles(2),
		RunE: func(cmd *cobra.Command, args []string) error {
			return con.render(cmd.Context(), args[0], args[1], &f)
		},
	}
	addChoice(cmd, &f.overlay, render.Overlays(), flagSpec{name: "overlay", usage: "the `ANSWER` to draw", byDefault: render.NoOverlay.String()})
	addChoice(cmd, &f.format, export.PictureFormats(), flagSpec{name: "to", usage: "write `FORMAT`, whatever the extension"})
	cmd.Flags().BoolVar(&f.art, "art", false, "draw a Tiled or LDtk map with its own art")
	f.open.addTo(cmd)
	f.read.addTo(cmd, "the first")
	return cmd
}

func (con *console) render(ctx context.Context, in, out string, f *renderFlags) error {
	format, err := formatOf(out, f.format, export.PictureFormats())
	if err != nil {
		return err
	}
	from, err := con.readLevel(ctx, in, &f.read)
	if err != nil {
		return err
	}
	film, err := render.Prepare(ctx, f.open.apply(from.level), f.overlay)
	if err != nil {
		return from.failure(err)
	}
	if f.art {
		film = film.Over(con.artOf(from))
	}
	bar := con.progress()
	defer bar.clear()
	watched := render.Film{Steps: film.Steps, At: func(step float64) *render.Scene {
		bar.show(step/float64(max(film.Steps, 1)), "drawing")
		return film.At(step)
	}}
	return con.save(ctx, out, func(w io.Writer) error { return format.Write(ctx, w, watched) }, in)
}

// artOf returns the art of a level from a Tiled or LDtk file, or a plan. If it has none, that is only remarked on.
func (con *console) artOf(from source) render.Art {
	if plan := from.file.Plan; plan != nil && plan.Art != nil {
		return plan.Art
	}
	if from.file.Map == nil {
		con.remark(from.place(), "It is not a Tiled or LDtk file, so --art has no effect.")
		return nil
	}
	art, notes := from.file.Map.Art(from.level.Info().Name)
	con.remarkAll(from.place(), notes)
	if art == nil {
		con.remark(from.place(), "It has no art to draw, so the plain tiles were drawn.")
		return nil
	}
	return art
}
