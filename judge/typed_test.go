package judge

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"
)

var typedWidths = map[string]string{
	"1-6, 12, 100":    "[1 2 3 4 5 6 12 100]",
	" 3 3;\r\n2, ":    "[3 3 2]",
	"1 – 2, 4..5":     "[1 2 4 5]",
	"7 to 9":          "[7 8 9]",
	"":                "there are no widths",
	"0":               "0 is outside the judge's widths",
	"99-101":          "99-101 is outside",
	"6-1":             "6-1 runs backwards; write 1-6",
	"1-100":           "1-100 makes it 100 rooms; the judge allows 50",
	"1-":              `"1-" is neither a width nor a range`,
	"-4":              `"-4" is neither`,
	"4, -5":           `"-5" is neither`,
	"2.5":             `"2.5" is neither`,
	"1-9999999999999": "is outside",
}

var typedCommands = map[string]string{
	"python3  a.py -x":               `["python3" "a.py" "-x"]`,
	`"C:\Program Files\py.exe" a\b`:  `["C:\\Program Files\\py.exe" "a\\b"]`,
	`run 'it "is"' "" --to="a b"`:    `["run" "it \"is\"" "" "--to=a b"]`,
	"run “my file” $HOME * 'a|b'":    `["run" "my file" "$HOME" "*" "a|b"]`,
	`run "open`:                      `a quote is not closed; add "`,
	"./a.out < input":                "< needs a shell",
	"g++ solution.cpp && ./solution": "& needs a shell",
	"  ":                             "the command is empty",
}

func TestParseWidths(t *testing.T) {
	for typed, want := range typedWidths {
		if got := fmt.Sprint(ParseWidths(typed)); !strings.Contains(got, want) {
			t.Errorf("%q: got %s, want %s", typed, got, want)
		}
	}
}

func TestSplitCommand(t *testing.T) {
	for typed, want := range typedCommands {
		args, err := SplitCommand(typed)
		if got := fmt.Sprintf("%q %v", args, err); !strings.Contains(got, want) {
			t.Errorf("%q: got %s, want %s", typed, got, want)
		}
	}
}

func FuzzParseWidths(f *testing.F) {
	for typed := range typedWidths {
		f.Add(typed)
	}
	f.Fuzz(func(t *testing.T, typed string) {
		if widths, err := ParseWidths(typed); err == nil {
			if _, err := OfWidths(widths...).Text(); err != nil {
				t.Errorf("%v: %v", widths, err)
			}
		}
	})
}

func FuzzSplitCommand(f *testing.F) {
	for typed := range typedCommands {
		f.Add(typed)
	}
	f.Fuzz(func(t *testing.T, typed string) {
		lists := [][]string{{"run", typed}}
		if args, err := SplitCommand(typed); err == nil {
			lists = append(lists, args)
		}
		for _, args := range lists {
			if again, err := SplitCommand(JoinCommand(args...)); utf8.ValidString(typed) && !slices.Equal(again, args) {
				t.Errorf("%q came back as %q, %v", args, again, err)
			}
		}
	})
}
