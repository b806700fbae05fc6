package cli

import (
	"context"
	"errors"
	"io"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"mazewright/export/share"
	"mazewright/internal/words"
	"mazewright/level"
)

type shareFlags struct {
	read    readFlags
	form    share.Form
	options share.Options
}

func (con *console) shareCommand() *cobra.Command {
	var f shareFlags
	cmd := &cobra.Command{
		Use:   "share FILE OUT",
		Short: "Make a pack into a game in HTML or a booklet in PDF",
		Long: `Make a pack into a game in HTML or a booklet in PDF.

OUT ends in .html or .pdf, or is - for standard output with --to. The game is one
file that plays offline in a browser, and holds no solution. A level that cannot
be won is shared too, with a note.`,
		Example: `  mazewright share lessons.maze index.html
  mazewright share lessons.maze lessons.pdf --paper letter --per-page 4 --solutions
  mazewright share office.maze office.pdf --evacuation`,
		Args:              arguments("FILE", "OUT"),
		ValidArgsFunction: completeFiles(2),
		RunE: func(cmd *cobra.Command, args []string) error {
			return con.share(cmd.Context(), args[0], args[1], &f)
		},
	}
	var counts []string
	for _, n := range share.LevelsPerPage() {
		counts = append(counts, strconv.Itoa(n))
	}
	parseCount := func(text string) (int, error) {
		if !slices.Contains(counts, text) {
			return 0, errors.New("use " + words.List(counts, "or"))
		}
		return strconv.Atoi(text)
	}
	addChoice(cmd, &f.form, share.Forms(), flagSpec{name: "to", usage: "write `FORMAT`, whatever the extension"})
	addChoice(cmd, &f.options.Paper, share.Papers(), flagSpec{name: "paper", usage: "the `SIZE` of a booklet's pages", byDefault: share.A4.String()})
	addFlag(cmd, &f.options.PerPage, parseCount, flagSpec{
		name: "per-page", usage: "put up to `N` levels on a page: " + words.List(counts, "or"), byDefault: "1", offers: counts,
	})
	addTimeFlag(cmd, &f.options.Time, share.DefaultTime, "solve all the levels within about `TIME`")
	cmd.Flags().StringVar(&f.options.Title, "title", "", "the `TEXT` that names the whole pack (default the file's name)")
	cmd.Flags().BoolVar(&f.options.Solutions, "solutions", false, "print solutions at the back of a booklet")
	cmd.Flags().BoolVar(&f.options.Evacuation, "evacuation", false, "print each level with a crowd as its evacuation sheet")
	f.read.addTo(cmd, "all")
	return cmd
}

func (con *console) share(ctx context.Context, in, out string, f *shareFlags) error {
	form, err := formatOf(out, f.form, share.Forms())
	if err != nil {
		return err
	}
	if o := f.options; form == share.Game && (o.Paper != share.A4 || o.PerPage > 1 || o.Solutions || o.Evacuation) {
		return usagef("--paper, --per-page, --solutions and --evacuation are for a booklet, not for a game")
	}
	sources, err := con.readLevels(ctx, in, &f.read)
	if err != nil {
		return err
	}
	pack := sources[0].file.Pack
	for i, from := range sources {
		sources[i].level = from.level.Doubted(from.inDoubt())
		pack = pack.With(from.number-1, sources[i].level)
	}
	if one := sources[0]; len(sources) == 1 {
		// It keeps the name that it has in the pack, by which the editor finds it for copied moves.
		info := one.level.Info()
		info.Name = words.LevelName(info.Name, one.number-1)
		pack = level.Single(one.level.WithInfo(info))
	}
	if f.options.Title == "" && in != stream {
		f.options.Title = words.Capital(strings.TrimSuffix(filepath.Base(in), filepath.Ext(in)))
	}
	return con.save(ctx, out, func(w io.Writer) error {
		notes, err := form.Write(ctx, w, pack, f.options)
		con.remarkAll(inputName(in), notes)
		return err
	}, in)
}
