package judge

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"mazewright/internal/judge/kit"
)

const sampleFolder, secretFolder = "sample", "secret"

// group is a folder of tests that earns its points only as a whole.
type group struct {
	folder string // below the data folder
	points int
	widest int // the widest room that it may hold
}

// PackageOptions adjusts Package.
type PackageOptions struct {
	Inputs []Input // the designer's own, which come first among the secret tests
	Seed   uint64
	Title  string // empty for the problem's
	Author string
	// Replace allows the folder to hold a package already. Its data folder and the files that
	// Package writes are then replaced; other files stay.
	Replace  bool
	Progress func(Progress)
}

// PackageSummary says what Package wrote.
type PackageSummary struct {
	Samples, Secret int    // tests
	Note            string // advice on what a judge may still object to, or empty
}

// Package writes a problem package for Kattis (the legacy format) and DMOJ into dir, which must
// be new or empty; otherwise the error is an *ExistsError. The same options give the same bytes.
// After any error, dir is as it was.
func (p Problem) Package(ctx context.Context, dir string, options PackageOptions) (PackageSummary, error) {
	dir = filepath.Clean(dir) // "new/../old" looks free until "new" is made
	if _, err := claim(dir, options.Replace); err != nil {
		return PackageSummary{}, err
	}
	b, err := p.build(ctx, options)
	if err != nil {
		return PackageSummary{}, err
	}
	displaced, err := claim(dir, options.Replace) // again, since building takes a while
	if err != nil {
		return PackageSummary{}, err
	}
	summary := PackageSummary{Samples: len(b.cases[sampleFolder]), Note: folderNameAdvice(dir, p)}
	for _, g := range b.groups[1:] {
		summary.Secret += len(b.cases[g.folder])
	}
	if err := install(dir, b.files, displaced); err != nil {
		return PackageSummary{}, fmt.Errorf("cannot write the package into %s: %w", dir, err)
	}
	return summary, nil
}

// builder gathers a package in memory.
type builder struct {
	problem Problem
	groups  []group             // the samples first
	files   map[string][]byte   // by path
	cases   map[string][]string // by folder: the tests' paths, without extensions
}

func (p Problem) build(ctx context.Context, options PackageOptions) (*builder, error) {
	var cases []testCase
	for i, in := range options.Inputs {
		c := testCase{Input: in, name: fmt.Sprint("level-", i+1), purpose: "From the designer."}
		if in.Level != nil && in.Level.Info().Name != "" {
			c.purpose = "From the designer: " + oneLine(in.Level.Info().Name)
		}
		cases = append(cases, c)
	}
	generated, err := p.rules().cases(ctx, newRandom(options.Seed))
	if err != nil {
		return nil, err
	}
	cases = append(cases, generated...)

	b := &builder{problem: p, cases: map[string][]string{}}
	b.groups = append([]group{{folder: sampleFolder}}, p.rules().groups...)
	if b.files, err = kit.Files(p.String()); err != nil {
		return nil, err
	}
	digits := len(fmt.Sprint(len(cases)))
	for i, c := range cases {
		reporter(options.Progress).report(float64(i)/float64(len(cases)), "solving test %d of %d", i+1, len(cases))
		if err := b.add(ctx, c, digits); err != nil {
			return nil, err
		}
	}
	return b, b.describe(cmp.Or(oneLine(options.Title), p.Title()), oneLine(options.Author))
}

// add solves a test and files it in the first group that can hold it.
func (b *builder) add(ctx context.Context, c testCase, digits int) error {
	text, err := c.Text()
	if err != nil {
		return err
	}
	answer, err := c.Solve(ctx)
	if err != nil {
		return err
	}
	folder := sampleFolder
	if !c.sample {
		secret, widest := b.groups[1:], slices.Max(append([]int{0}, c.Widths...))
		folder = secret[slices.IndexFunc(secret, func(g group) bool { return widest <= g.widest })].folder
	}
	name := path.Join(dataFolder, folder, fmt.Sprintf("%0*d-%s", digits, len(b.cases[folder])+1, c.name))
	b.cases[folder] = append(b.cases[folder], name)
	b.files[name+".in"], b.files[name+".ans"], b.files[name+".desc"] = text, answer, []byte(c.purpose+"\n")
	return nil
}

// folderNameAdvice warns of a name that Kattis, which takes it as the problem's short name, refuses.
func folderNameAdvice(dir string, p Problem) string {
	full, err := filepath.Abs(dir)
	if err != nil || strings.Trim(filepath.Base(full), "abcdefghijklmnopqrstuvwxyz0123456789") == "" {
		return ""
	}
	return fmt.Sprintf("For Kattis, give the folder a name of only a-z and 0-9, such as %s.", p.ShortName())
}
