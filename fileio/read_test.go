package fileio

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf16"

	"mazewright/fileio/legend"
	"mazewright/internal/testing/leveltest"
	"mazewright/level"
)

func TestOneMazeAsPeopleSaveIt(t *testing.T) {
	paths, err := filepath.Glob("testdata/ordinary/*")
	if err != nil || len(paths) == 0 {
		t.Fatalf("no files: %v", err)
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			data, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			fromDisk, err := ReadFile(path, ReadOptions{})
			if err != nil {
				t.Fatal(err)
			}
			if got := fromDisk.Pack.At(0).Text(); !slices.Equal(got, cellar) {
				t.Fatalf("read %q", got)
			}
			if piped, err := Read(bytes.NewReader(data), "-", ReadOptions{}); err != nil || !piped.Pack.Equal(fromDisk.Pack) {
				t.Errorf("a stream reads differently: %v", err)
			}
		})
	}
}

func utf16Bytes(text string, order binary.AppendByteOrder) string {
	var data []byte
	for _, unit := range utf16.Encode([]rune(text)) {
		data = order.AppendUint16(data, unit)
	}
	return string(data)
}

func TestEveryFormatSurvivesOrdinaryHandling(t *testing.T) {
	replace := func(old, new string) func(string) string {
		return func(text string) string { return strings.ReplaceAll(text, old, new) }
	}
	handlings := map[string]func(string) string{
		"CRLF":             replace("\n", "\r\n"),
		"CR":               replace("\n", "\r"),
		"CRLF made twice":  replace("\n", "\r\r\n"),
		"double spacing":   replace("\n", "\n\n"),
		"trailing spaces":  replace("\n", "  \n"),
		"no final newline": func(text string) string { return strings.TrimSuffix(text, "\n") },
		"blank lines":      func(text string) string { return "\n \n" + text + "\n  \n" },
		"indentation":      func(text string) string { return "    " + strings.ReplaceAll(text, "\n", "\n    ") },
		"byte-order mark":  func(text string) string { return "\ufeff" + text },
		"UTF-16LE":         func(text string) string { return utf16Bytes("\ufeff"+text, binary.LittleEndian) },
		"UTF-16BE":         func(text string) string { return utf16Bytes("\ufeff"+text, binary.BigEndian) },
		"a title":          func(text string) string { return "Level 3: the caf\xe9 cellar\n\n" + text },
		"a heading":        func(text string) string { return "# Level 3\n" + text },
		"a code fence":     func(text string) string { return "Here it is:\n\n```text\n" + text + "```\nEnjoy!\n" },
		"closing words":    func(text string) string { return text + "\nSent from my phone\n" },
		"typographic quotes": func(text string) string {
			return regexp.MustCompile(`"([^"]*)"`).ReplaceAllString(text, "“$1”")
		},
	}
	for _, f := range Formats() {
		p := sample(t, f)
		for name, handle := range handlings {
			t.Run(f.String()+"/"+name, func(t *testing.T) {
				result := mustRead(t, handle(written(t, p, f)), ReadOptions{})
				got, want := result.Pack.At(0), p.At(0)
				if result.Format != f || !got.SameTiles(want) || !got.SameMarks(want) {
					t.Errorf("read as %v: %q", result.Format, got.Text())
				}
			})
		}
	}
}

// sample returns a level whose tiles and marks f holds.
func sample(t testing.TB, f Format) level.Pack {
	l := leveltest.Parse(t, cellar...)
	switch f {
	case PuzzleRooms:
		l = leveltest.Parse(t, "@.", "#.", "..", "*#")
	case ThinWalls:
		l = leveltest.Parse(t, "#####", "#@.a#", "#A###", "#..*#", "#####")
	case Sokoban:
		return mustRead(t, "######\n#@$ .#\n# *###\n####\n", ReadOptions{}).Pack
	case MovingAI:
		l = leveltest.Parse(t, "..#", "#..")
	case CrossTheMaze:
		l = leveltest.Parse(t, "...", "...")
		fallthrough
	case Native, TMX, TMJ:
		l = leveltest.Crowd(t, l, leveltest.Cells([2]int{2, 1}, [2]int{1, 1}), leveltest.Cells([2]int{1, 1}, [2]int{1, 3}))
	}
	return level.Single(l)
}

func TestFilesThatCannotBeOpened(t *testing.T) {
	dir := t.TempDir()
	_, err := ReadFile(filepath.Join(dir, "absent.maze"), ReadOptions{})
	if wantError(t, err, "absent.maze: no such file"); !errors.Is(err, fs.ErrNotExist) {
		t.Error("the cause is lost")
	}
	_, err = ReadFile(dir, ReadOptions{})
	wantError(t, err, "cannot be read")
	_, err = Read(io.MultiReader(strings.NewReader("..*\n"), iotest.ErrReader(io.ErrUnexpectedEOF)), "-", ReadOptions{})
	wantError(t, err, "-: cannot be read")
}

func TestFormatNames(t *testing.T) {
	var names []string
	for _, f := range Formats() {
		text, _ := f.MarshalText()
		var back Format
		if err := back.UnmarshalText(bytes.ToUpper(text)); err != nil || back != f {
			t.Errorf("%v comes back as %v, %v", f, back, err)
		}
		if named, ok := FormatFor("a" + f.Extensions()[0]); ok && named != f && named != Text || f.Title() == "" {
			t.Errorf("%v has the title %q, and its extension stands for %v", f, f.Title(), named)
		}
		names = append(names, f.String())
	}
	if got, want := strings.Join(names, " "), "native text csv maze-with-keys puzzle-rooms cross-the-maze movingai tmx tmj thin-walls sokoban"; got != want {
		t.Errorf("the names are %q, want %q", got, want)
	}
	for path, want := range map[string]Format{"a.MAZE": Native, "a.txt": Text, "a.scen": MovingAI, "a.tmj": TMJ, "a.in": 0, "a": 0} {
		if got, ok := FormatFor(path); got != want || ok != (want != 0) {
			t.Errorf("FormatFor(%q) = %v, %v", path, got, ok)
		}
	}
}

func TestTheEncodingShowsHoweverLateItsFirstLetterComes(t *testing.T) {
	for _, f := range []Format{Text, CSV} {
		for _, rows := range []int{2, 20, 21, 22, 500} {
			l := leveltest.Own(t, append(slices.Repeat([]string{strings.Repeat(".", 48)}, rows), "@*"+strings.Repeat("é", 46)), "é=Café=slides")
			ours := written(t, level.Single(l), f)
			bare := strings.TrimPrefix(ours, "\ufeff")
			for _, text := range []string{ours, bare, strings.ReplaceAll(bare, "é", "\xe9")} {
				wantPack(t, mustRead(t, text, ReadOptions{}).Pack, level.Single(l))
			}
		}
	}
	for _, last := range []string{"é", "\xe9"} {
		options := ReadOptions{Legend: legend.Legend{{Symbol: "é", Meaning: legend.Of(level.Exit)}}}
		wantPack(t, mustRead(t, "@.\n."+last, options).Pack, level.Single(leveltest.Parse(t, "@.", ".*")))
	}
}
