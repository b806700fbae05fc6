package cli

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"mazewright/internal/words"
	"mazewright/level"
)

// flagSpec describes a flag. In usage, a word between backquotes names its value.
type flagSpec struct {
	name, usage string
	byDefault   string   // as it would be typed; empty for none
	offers      []string // for the shell to complete
}

// addFlag gives cmd a flag that parse reads into target.
func addFlag[T any](cmd *cobra.Command, target *T, parse func(string) (T, error), spec flagSpec) {
	set := func(text string) (err error) {
		*target, err = parse(text)
		return err
	}
	if spec.byDefault != "" {
		must(set(spec.byDefault))
	}
	cmd.Flags().Func(spec.name, spec.usage, set)
	cmd.Flags().Lookup(spec.name).DefValue = spec.byDefault
	must(cmd.RegisterFlagCompletionFunc(spec.name, cobra.FixedCompletions(spec.offers, cobra.ShellCompDirectiveNoFileComp)))
}

// addChoice gives cmd a flag whose value is the name of one of choices.
func addChoice[T fmt.Stringer](cmd *cobra.Command, target *T, choices []T, spec flagSpec) {
	spec.offers = namesOf(choices)
	spec.usage += ": " + words.List(spec.offers, "or")
	addFlag(cmd, target, func(text string) (T, error) {
		for _, choice := range choices {
			if strings.EqualFold(text, choice.String()) {
				return choice, nil
			}
		}
		return *new(T), errors.New("use " + words.List(spec.offers, "or"))
	}, spec)
}

func namesOf[T fmt.Stringer](choices []T) []string {
	names := make([]string, len(choices))
	for i, choice := range choices {
		names[i] = choice.String()
	}
	return names
}

// must is for errors that only a mistake in a command's definition can cause.
func must(err error) {
	if err != nil {
		panic(err)
	}
}

func addJSONFlag(cmd *cobra.Command, target *bool) {
	cmd.Flags().BoolVar(target, "json", false, "print one JSON object")
}

func addTimeFlag(cmd *cobra.Command, target *time.Duration, byDefault time.Duration, usage string) {
	addFlag(cmd, target, parseDuration, flagSpec{name: "time", usage: usage, byDefault: byDefault.String()})
}

// parseDuration takes a bare number for seconds.
func parseDuration(text string) (time.Duration, error) {
	d, err := time.ParseDuration(text)
	if err != nil && strings.Trim(text, "0123456789.") == "" {
		d, err = time.ParseDuration(text + "s")
	}
	if err != nil || d <= 0 {
		return 0, errors.New("give a time above zero, such as 500ms, 10s or 2m")
	}
	return d, nil
}

// wholeNumber returns a parser of numbers from least to most.
func wholeNumber(least, most int) func(string) (int, error) {
	return func(text string) (int, error) {
		n, err := strconv.Atoi(text)
		if err != nil || n < least || n > most {
			return 0, fmt.Errorf("give a whole number from %d to %d", least, most)
		}
		return n, nil
	}
}

type size struct{ rows, cols int }

var sizePattern = regexp.MustCompile(`^\s*(\d+)\s*[xX×]\s*(\d+)\s*$`)

func parseSize(text string) (size, error) {
	match := sizePattern.FindStringSubmatch(text)
	if match == nil {
		return size{}, errors.New("give rows and columns, such as 21x31")
	}
	rows, rowsErr := strconv.Atoi(match[1])
	cols, colsErr := strconv.Atoi(match[2])
	if rowsErr != nil || colsErr != nil {
		return size{}, fmt.Errorf("that is past the limit of %dx%d cells", level.MaxSide, level.MaxSide)
	}
	return size{rows, cols}, level.CheckSize(rows, cols)
}

// parseCell reads "R,C", and also "[R, C]" as the JSON output has it.
func parseCell(text string) (*level.Cell, error) {
	rowText, colText, _ := strings.Cut(strings.Trim(text, "[]() "), ",")
	row, rowErr := strconv.Atoi(strings.TrimSpace(rowText))
	col, colErr := strconv.Atoi(strings.TrimSpace(colText))
	if rowErr != nil || colErr != nil || row < 1 || col < 1 {
		return nil, errors.New("give a row and a column, counted from 1, such as 3,5")
	}
	return &level.Cell{Row: row - 1, Col: col - 1}, nil
}

// parseBlock reads two opposite corners, "R,C:R,C".
func parseBlock(text string) (level.Rect, error) {
	first, second, _ := strings.Cut(text, ":")
	a, firstErr := parseCell(first)
	b, secondErr := parseCell(second)
	if firstErr != nil || secondErr != nil {
		return level.Rect{}, errors.New("give two opposite corners, counted from 1, such as 2,2:8,12")
	}
	return level.Span(*a, *b), nil
}

// checkOnGrid refuses the cell of a flag if it is given and l does not have it.
func checkOnGrid(l *level.Level, flag string, c *level.Cell) error {
	if c != nil && !l.Contains(*c) {
		return usagef("--%s names %v, outside the %dx%d grid", flag, *c, l.Rows(), l.Cols())
	}
	return nil
}

// checkBlockOnGrid is [checkOnGrid] for a block, which is empty if it is not given.
func checkBlockOnGrid(l *level.Level, flag string, block level.Rect) error {
	if block.Empty() {
		return nil
	}
	return checkOnGrid(l, flag, new(block.Max.Sub(level.Cell{Row: 1, Col: 1})))
}

// openDoors is the --open flag.
type openDoors struct{ letters *level.Letters }

func (o *openDoors) addTo(cmd *cobra.Command) {
	addFlag(cmd, &o.letters, func(text string) (*level.Letters, error) {
		letters, err := level.ParseLetters(text)
		return &letters, err
	}, flagSpec{name: "open", usage: "the `LETTERS` of the doors that stand open during the escape, in place of the level's list"})
}

func (o *openDoors) apply(l *level.Level) *level.Level {
	if o.letters == nil {
		return l
	}
	info := l.Info()
	info.OpenDoors = *o.letters
	return l.WithInfo(info)
}
