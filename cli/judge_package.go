package cli

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"mazewright/judge"
)

func (con *console) judgePackageCommand() *cobra.Command {
	var options judge.PackageOptions
	var files caseFlags
	var force, discard bool
	cmd := withProblem(&cobra.Command{
		Use:   "package PROBLEM DIR [FILE...]",
		Short: "Write a problem package for Kattis, DOMjudge, DMOJ and Polygon",
		Long: `Write a problem package into DIR, which must be new or empty: a statement, tests
with their answers, validators and example submissions, in one of Kattis's
formats, with DMOJ's init.yml and Polygon's checker and validator. The tests are
every level of each FILE, and generated ones. For puzzle-rooms, a level gives
its width, and a FILE may also be a judge input.

--force keeps the tests that came from FILEs and from judge add, until judge
remove takes them out. It keeps the format too, unless --format is given.`,
		Example: `  mazewright judge package maze-with-keys mazewithkeys cellar.maze vault.txt --sample cellar
  mazewright judge package cross-the-maze crossthemaze --official --format 2025-09
  mazewright judge package puzzle-rooms puzzlerooms --seed 7 --force`,
		Args: arguments("PROBLEM", "DIR", "[FILE...]"),
	}, func(ctx context.Context, p judge.Problem, args []string) (err error) {
		dir := args[0]
		if dir == "" || dir == stream {
			return usagef("DIR must name a folder")
		}
		options.Cases, err = con.readCases(ctx, p, args[1:], &files, func(_ string, n int) string { return fmt.Sprint("level-", n) })
		if err != nil {
			return err
		}
		if discard {
			options.Existing = judge.DiscardChanges
		} else if force {
			options.Existing = judge.KeepChanges
		}
		return con.writePackage(ctx, p, dir, options)
	})
	flags := cmd.Flags()
	addChoice(cmd, &options.Format, judge.Formats(), flagSpec{name: "format", usage: "the `VERSION` of Kattis's format (legacy for a new package)"})
	flags.BoolVar(&options.PassFail, "pass-fail", false, "give no points for the groups of puzzle-rooms, as BAPCtools needs")
	flags.StringArrayVar(&options.Samples, "sample", nil, "make the test with this `NAME` a sample; may be repeated")
	flags.Uint64Var(&options.Seed, "seed", 1, "one seed `N` gives the same package, byte for byte")
	flags.StringVar(&options.Title, "title", "", "the `NAME` on the statement (default the problem's)")
	flags.StringVar(&options.Author, "author", "", "the `NAMES` to credit in problem.yaml")
	flags.BoolVar(&force, "force", false, "replace the package that DIR holds, but keep what you changed or added")
	flags.BoolVar(&discard, "discard-changes", false, "replace the package that DIR holds, with your changes and tests")
	files.addTo(cmd)
	return cmd
}

func (con *console) writePackage(ctx context.Context, p judge.Problem, dir string, options judge.PackageOptions) error {
	bar := con.progress()
	options.Progress = bar.showJudge
	summary, err := p.WritePackage(ctx, dir, options)
	bar.clear()
	if exists, ok := errors.AsType[*judge.ExistsError](err); ok && exists.IsPackage {
		advice, changes := "add --force to replace it", indented(exists.Changes)
		if !exists.CanKeep {
			advice = "choose a new folder, or add --discard-changes to lose these:"
		} else if changes != "" {
			advice += " but keep these, which you changed or added, or --discard-changes to lose them:"
		}
		return fmt.Errorf("%w; %s%s", err, advice, changes)
	}
	if err != nil {
		return err
	}
	con.printf("Wrote %s with %d sample and %d secret tests.\n", dir, summary.Samples, summary.Secret)
	if len(summary.Kept) > 0 {
		con.printf("Kept what you changed or added:%s\n", indented(summary.Kept))
	}
	con.remarkAll(dir, summary.Notes)
	return nil
}

func (con *console) judgeAddCommand() *cobra.Command {
	var files caseFlags
	var sample bool
	cmd := withPackage(&cobra.Command{
		Use:   "add DIR FILE...",
		Short: "Add tests, with their answers, to a package",
		Long: `Add each level or judge input in each FILE to the package in DIR, with its answer,
and list it in DMOJ's init.yml. A test takes the name of its level, or else of
its file. One that the package holds already is skipped. Nothing else changes.`,
		Example: `  mazewright judge add mazewithkeys cellar.maze failing.in
  mazewright judge add mazewithkeys castle.maze --level Crypt --sample`,
		Args: arguments("DIR", "FILE..."),
	}, func(ctx context.Context, k *judge.Package, paths []string) error {
		cases, err := con.readCases(ctx, k.Problem, paths, &files, func(path string, _ int) string {
			return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
		})
		if err != nil {
			return err
		}
		added, notes, err := k.Add(ctx, cases, sample)
		con.printLines(namesOf(added))
		con.remarkAll(k.Dir, notes)
		return err
	})
	cmd.Flags().BoolVar(&sample, "sample", false, "add them as samples; a secret test with the same input moves there")
	files.addTo(cmd)
	return cmd
}

func (con *console) judgeRemoveCommand() *cobra.Command {
	return withPackage(&cobra.Command{
		Use:   "remove DIR TEST...",
		Short: "Remove tests from a package",
		Long: `Remove each TEST from the package in DIR, with its answer, and from DMOJ's
init.yml. Name it by its path, or by its name if no other test has that.
A generated test comes back when the package is written again.`,
		Example: `  mazewright judge remove mazewithkeys cellar secret/48-vault`,
		Args:    arguments("DIR", "TEST..."),
	}, func(ctx context.Context, k *judge.Package, names []string) error {
		removed, notes, err := k.Remove(ctx, names)
		for _, test := range removed {
			con.printf("Removed %s.in.\n", test)
		}
		con.remarkAll(k.Dir, notes)
		return err
	})
}

func (con *console) judgeZipCommand() *cobra.Command {
	var scored bool
	cmd := withPackage(&cobra.Command{
		Use:   "zip DIR OUT",
		Short: "Write a package as the zip that DOMjudge imports",
		Long: `Write the package in DIR, as it stands, to the archive OUT with its time limit.
DOMjudge takes OUT's name for the problem's short name. OUT ends in .zip, or is -
for standard output. The zip is for a pass-fail contest, unless --scored is given.`,
		Example: `  mazewright judge zip crossthemaze D.zip`,
		Args:    arguments("DIR", "OUT"),
	}, func(ctx context.Context, k *judge.Package, args []string) error {
		if args[0] != stream && !strings.EqualFold(filepath.Ext(args[0]), ".zip") {
			return usagef("OUT must end in .zip, or be - for standard output")
		}
		archive, err := k.Zip(scored)
		if err != nil {
			return err
		}
		if err := con.save(ctx, args[0], archive.Write); err != nil {
			return err
		}
		con.remarkAll(k.Dir, archive.Notes())
		return nil
	})
	cmd.Flags().BoolVar(&scored, "scored", false, "keep the points of puzzle-rooms, for a scored contest")
	return cmd
}
