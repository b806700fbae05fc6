package cli

import (
	"context"
	"slices"

	"github.com/spf13/cobra"

	"mazewright/fileio"
	"mazewright/level"
)

type convertFlags struct {
	read  readFlags
	write writeFlags
}

func (con *console) convertCommand() *cobra.Command {
	var f convertFlags
	cmd := &cobra.Command{
		Use:   "convert IN OUT",
		Short: "Write a level or a pack in another format",
		Long: `Write a level or a pack in another format.

OUT's extension gives the format, unless --to does. OUT may be - for standard
output, which is native by default. A pack becomes a numbered file for each
level if the format holds only one. Without --lossy, convert refuses to drop
tiles or marks, and names them. A Tiled map keeps its layers and objects if OUT
has its format. An old OUT that holds what Mazewright cannot write, and what is
left over from an earlier export, are kept as NAME.bak.`,
		Example: `  mazewright convert cellar.txt cellar.maze
  mazewright convert cellar.maze - --to maze-with-keys
  mazewright convert theirs.txt theirs.maze --legend X=wall,S=start,G=exit
  mazewright convert castle.tmx castle.maze --walls Collision
  mazewright convert den.map den.maze --scen den.scen --agents 100`,
		Args:              arguments("IN", "OUT"),
		ValidArgsFunction: completeFiles(2),
		RunE: func(cmd *cobra.Command, args []string) error {
			return con.convert(cmd.Context(), args[0], args[1], &f)
		},
	}
	f.write.addTo(cmd)
	f.write.addWallTileTo(cmd)
	f.read.addTo(cmd, "all")
	return cmd
}

func (con *console) convert(ctx context.Context, in, out string, f *convertFlags) error {
	to, err := f.write.destination(out, fileio.Native)
	if err != nil {
		return err
	}
	to.remember(in, &f.read)
	sources, err := con.readLevels(ctx, in, &f.read)
	if err != nil {
		return err
	}
	pack := sources[0].file.Pack
	if len(sources) == 1 {
		pack = level.Single(sources[0].level)
	}
	// A format that holds one level may be one file of a series, and not the series shrunk.
	to.wholePack = f.read.level == "" && (pack.Len() > 1 || sources[0].file.Format.HoldsPacks())
	if err := con.checkKeepsSource(&to, sources[0], &f.read, pack); err != nil {
		return err
	}
	if err := con.writeLevels(ctx, to, pack); err != nil {
		return err
	}
	for _, loss := range droppedDetails(to, pack) {
		con.remark(to.name(), loss)
	}
	return nil
}

// droppedDetails lets names go without a word, since nearly every level has one and few formats do.
func droppedDetails(to destination, pack level.Pack) (messages []string) {
	if to.lossy || to.edit != nil {
		return nil
	}
	for _, l := range pack.All() {
		if l.WithInfo(level.Info{}) == l {
			continue
		}
		usual := to.losses(level.Single(l.WithInfo(level.Info{Name: "A name"})))
		for _, loss := range to.losses(level.Single(l)) {
			isUsual := slices.ContainsFunc(usual, func(other fileio.Loss) bool { return other.Message == loss.Message })
			if !isUsual && !slices.Contains(messages, loss.Message) {
				messages = append(messages, loss.Message)
			}
		}
	}
	return messages
}
