package cli

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"

	"mazewright/fileio"
)

// stream is the argument that stands for standard input or output.
const stream = "-"

// console is what every command works with.
type console struct {
	program    string
	openEditor func(file string) error // nil in a program without the editor
	quiet      bool

	stdin  io.Reader
	stdout *bufio.Writer // results only; run flushes it and reports a failed write
	stderr io.Writer     // everything else
}

// run carries out one command line and returns its exit status.
func (con *console) run(ctx context.Context, args []string) int {
	root := con.rootCommand()
	root.SetArgs(append([]string{}, args...)) // cobra takes nil to mean os.Args
	cmd, err := root.ExecuteContextC(ctx)
	if flushErr := con.stdout.Flush(); flushErr != nil {
		err = fileError("<stdout>", "write", flushErr)
	}
	// Most errors after an interrupt are its effects, but a file that could not be saved is still news.
	if _, isFile := errors.AsType[*fileio.Error](err); ctx.Err() != nil && !isFile {
		err = ctx.Err()
	}
	return int(con.report(cmd, err))
}

// printf writes a result.
func (con *console) printf(format string, args ...any) { fmt.Fprintf(con.stdout, format, args...) }

// printLines writes results, one a line.
func (con *console) printLines(lines []string) {
	for _, line := range lines {
		con.printf("%s\n", line)
	}
}

// printJSON writes a result as one object on one line.
func (con *console) printJSON(object any) error {
	encoder := json.NewEncoder(con.stdout)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(object)
}

// notef writes a line that is no result, after the results so far.
func (con *console) notef(format string, args ...any) {
	con.stdout.Flush() // the writer keeps its error for run
	fmt.Fprintf(con.stderr, format+"\n", args...)
}

// remark passes on something that a user may want to know about a file or a level, unless --quiet is set.
func (con *console) remark(place, sentence string) {
	if !con.quiet {
		con.notef("%s: note: %s", place, sentence)
	}
}

func (con *console) remarkAll(place string, sentences []string) {
	for _, sentence := range sentences {
		con.remark(place, sentence)
	}
}

// indented puts each item on a new line.
func indented(items []string) string { return strings.Join(append([]string{""}, items...), "\n  ") }

// abridged replaces the items past the first most with their number.
func abridged(items []string, most int) []string {
	if len(items) <= most {
		return items
	}
	return append(items[:most:most], fmt.Sprintf("and %d more", len(items)-most))
}

// open opens the file that an argument names, or standard input for "-".
func (con *console) open(ctx context.Context, path string) (io.ReadCloser, error) {
	if path == stream {
		return interruptible(ctx, con.stdin), nil
	}
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, at(path, errors.New("no such file; check the name and the folder"))
	}
	if err != nil {
		return nil, fileError(path, "read", err)
	}
	if info, err := file.Stat(); err == nil && info.IsDir() {
		file.Close()
		return nil, at(path, errors.New("this is a folder; name a file in it"))
	}
	return file, nil
}

// interruptible lets Ctrl+C end a read that waits on a terminal or a silent pipe.
func interruptible(ctx context.Context, source io.Reader) io.ReadCloser {
	r, w := io.Pipe()
	context.AfterFunc(ctx, func() { w.CloseWithError(ctx.Err()) })
	go func() {
		_, err := io.Copy(w, source)
		w.CloseWithError(err)
	}()
	return r
}

// inputName returns what messages call the input that an argument names.
func inputName(path string) string {
	if path == stream {
		return "<stdin>"
	}
	return path
}
