package judge

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"mazewright/internal/words"
)

// PackageOptions adjusts WritePackage.
type PackageOptions struct {
	Format   Format   // 0 for that of the package that is replaced, or else Legacy
	PassFail bool     // give no points for groups, where the problem has them
	Cases    []Case   // the designer's own, which come first
	Samples  []string // the names of further tests to make samples
	Seed     uint64
	Title    string // empty for the problem's
	Author   string
	Existing Existing
	Progress func(Progress)
}

// PackageSummary says what WritePackage wrote.
type PackageSummary struct {
	Samples, Secret int      // tests
	Kept            []string // the files and tests that the setter had changed or added, or made from levels
	Notes           []string // what the setter may still have to do
}

// WritePackage writes a problem package for Kattis, DMOJ and Polygon into dir. If dir is taken, and
// options.Existing does not allow that, the error is an *ExistsError. The same options give the
// same bytes. After any error, dir is as it was.
func (p Problem) WritePackage(ctx context.Context, dir string, options PackageOptions) (PackageSummary, error) {
	dir = filepath.Clean(dir) // "new/../old" looks free until "new" is made
	if info, err := os.Stat(dir); err == nil && !info.IsDir() {
		return PackageSummary{}, &ExistsError{Dir: dir}
	}
	removeIfEmpty, err := makeFolder(dir)
	defer removeIfEmpty()
	if err != nil {
		return PackageSummary{}, err
	}
	unlock, err := lockFolder(ctx, dir)
	if err != nil {
		return PackageSummary{}, err
	}
	defer unlock()
	kind := Kind{p, cmp.Or(options.Format, Legacy), p.HasGroups() && !options.PassFail}
	if old, err := readPackage(dir); err == nil {
		kind.Format = cmp.Or(options.Format, old.Format)
	}
	before, err := inspect(dir, kind, options)
	if err != nil {
		return PackageSummary{}, err
	}
	files, err := kind.build(ctx, options, before.levels)
	if err != nil {
		return PackageSummary{}, err
	}
	old, err := inspect(dir, kind, options) // again, since the setter may have saved a file meanwhile
	if err != nil {
		return PackageSummary{}, err
	}
	summary := old.merge(kind, files)
	if err := install(dir, files, old.displaced); err != nil {
		return PackageSummary{}, fmt.Errorf("cannot write the package into %s: %w", dir, err)
	}
	summary.Notes = append(summary.Notes, kind.advice(dir)...)
	return summary, nil
}

// build returns all the files of a package but those that list the others. The designer's earlier tests follow their new ones.
func (k Kind) build(ctx context.Context, options PackageOptions, earlier []levelTest) (map[string][]byte, error) {
	generated, err := k.Problem.generatedCases(ctx, options.Seed)
	if err != nil {
		return nil, err
	}
	cases := slices.Clone(options.Cases)
	for _, test := range earlier {
		cases = append(cases, test.Case)
	}
	cases = append(cases, generated...)
	if err := markSamples(cases, options.Samples); err != nil {
		return nil, err
	}
	cases, err = distinct(cases)
	if err != nil {
		return nil, err
	}
	files, count := map[string][]byte{}, map[string]int{}
	for i, c := range cases {
		reporter(options.Progress).report(float64(i)/float64(len(cases)), "solving test %d of %d", i+1, len(cases))
		folder := k.folderFor(c)
		count[folder]++
		test := testPath(folder, count[folder], len(fmt.Sprint(len(cases))), c.Name)
		if err := k.addTest(ctx, files, test, c); err != nil {
			return nil, err
		}
	}
	title := cmp.Or(oneLine(options.Title), k.Problem.Title())
	maps.Copy(files, k.fixedFiles(title, oneLine(options.Author), uuid(title, files)))
	return files, nil
}

func markSamples(cases []Case, names []string) error {
	for _, name := range names {
		i := slices.IndexFunc(cases, func(c Case) bool { return safeName(c.Name) == safeName(name) })
		if i < 0 {
			var known []string
			for _, c := range cases {
				known = append(known, safeName(c.Name))
			}
			slices.Sort(known)
			return fmt.Errorf("no test is called %q, so it cannot be a sample; use %s", name, words.List(slices.Compact(known), "or"))
		}
		cases[i].Sample = true
	}
	return nil
}

// distinct keeps the first of the cases that have one input, as a sample if any of them is one.
func distinct(cases []Case) (kept []Case, err error) {
	places := map[string]int{}
	for _, c := range cases {
		text, err := c.Text()
		if err != nil {
			return nil, err
		}
		if first, seen := places[string(text)]; seen {
			kept[first].Sample = kept[first].Sample || c.Sample
			continue
		}
		places[string(text)], kept = len(kept), append(kept, c)
	}
	return kept, nil
}

func testPath(folder string, number, digits int, name string) string {
	return path.Join(folder, fmt.Sprintf("%0*d-%s", digits, number, safeName(name)))
}

// addTest solves a case, and adds its files.
func (k Kind) addTest(ctx context.Context, files map[string][]byte, test string, c Case) error {
	text, err := c.Text()
	if err != nil {
		return err
	}
	files[test+".in"], files[test+k.Format.descriptionExtension()] = text, k.Format.description(c.Purpose)
	files[test+".ans"], err = c.Solve(ctx)
	return err
}

// advice returns what a judge's tools may still object to.
func (k Kind) advice(dir string) (notes []string) {
	full, err := filepath.Abs(dir)
	if err == nil && strings.Trim(filepath.Base(full), "abcdefghijklmnopqrstuvwxyz0123456789") != "" {
		notes = append(notes, fmt.Sprintf("For Kattis, give the folder a name of only a-z and 0-9, such as %s.", k.Problem.ShortName()))
	}
	if k.Scored && k.Format == Kattis2025 {
		notes = append(notes, "BAPCtools takes no problem with points; for it, write the package as pass-fail.")
	}
	return notes
}
