// Package compiler turns a submission in C, C++, Python, Java or Go into a command.
package compiler

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"mazewright/internal/words"
	"mazewright/judge/process"
)

// Job is a submission to build.
type Job struct {
	Source string // a file, or a folder of files in one language; an absolute path
	Dir    string // an empty folder for what is built
	Memory int    // the judge's limit, in MB
	Driver []byte // C++ to put after a source that holds TopCoder's class, if the problem has one
}

// Command runs what was built.
type Command struct {
	Args     []string
	Overhead int // the MB that its runtime needs beyond the judge's limit
}

// ErrUnsupported is wrapped by the error for a submission that cannot be built on this machine.
var ErrUnsupported = errors.New("skipped")

// Error says that a submission does not compile.
type Error struct{ Output string }

func (e *Error) Error() string { return "it does not compile" }

type language struct {
	name       string
	extensions []string
	tools      []string // any one of them will do
	build      func(builder) (Command, error)
}

var languages = []language{
	{"C++", []string{".cpp", ".cc", ".cxx", ".c++", ".C"}, []string{"g++", "clang++"}, builder.cpp},
	{"C", []string{".c"}, []string{"gcc", "clang"}, builder.c},
	{"Python", []string{".py", ".py3"}, []string{"python3", "python"}, builder.python},
	{"Java", []string{".java"}, []string{"javac"}, builder.java},
	{"Go", []string{".go"}, []string{"go"}, builder.golang},
}

// Build compiles a submission, in the language of its extension.
func (j Job) Build(ctx context.Context) (Command, error) {
	files := []string{j.Source}
	entries, _ := os.ReadDir(j.Source) // none for a file
	for _, entry := range entries {
		files = append(files, filepath.Join(j.Source, entry.Name()))
	}
	var names []string
	for _, l := range languages {
		names = append(names, l.name)
		sources := slices.DeleteFunc(slices.Clone(files), func(file string) bool { return !slices.Contains(l.extensions, filepath.Ext(file)) })
		if len(sources) == 0 {
			continue
		}
		for _, tool := range l.tools {
			if _, err := exec.LookPath(tool); err == nil {
				return l.build(builder{j, ctx, tool, sources})
			}
		}
		return Command{}, fmt.Errorf("%w, since %s needs %s on the PATH", ErrUnsupported, l.name, words.List(l.tools, "or"))
	}
	return Command{}, fmt.Errorf("%w, since it is not in %s", ErrUnsupported, words.List(names, "or"))
}

type builder struct {
	Job
	ctx     context.Context
	tool    string
	sources []string
}

const compileTime = 5 * time.Minute

func (b builder) compile(args ...string) error {
	result, err := process.Program{Args: append([]string{b.tool}, args...), Dir: b.Dir, TimeLimit: compileTime, MaxOutput: 1 << 20}.Run(b.ctx, nil)
	if err == nil && result.End != process.Finished {
		return &Error{cmp.Or(string(result.Errors), string(result.Output), "the compiler was stopped")}
	}
	return err
}

// native compiles to a program. Windows needs its extension, and no other system minds.
func (b builder) native(before []string, after ...string) (Command, error) {
	program := filepath.Join(b.Dir, "program.exe")
	return Command{Args: []string{program}}, b.compile(slices.Concat(before, []string{"-o", program}, b.sources, after)...)
}

func (b builder) c() (Command, error) { return b.native([]string{"-O2", "-Wfatal-errors"}, "-lm") }

func (b builder) golang() (Command, error) { return b.native([]string{"build"}) }

func (b builder) cpp() (Command, error) {
	flags := []string{"-O2", "-std=gnu++2a", "-Wfatal-errors"}
	source, err := os.ReadFile(b.sources[0])
	if err != nil {
		return Command{}, err
	}
	if b.Driver != nil && len(b.sources) == 1 && regexp.MustCompile(`(?s)\b(class|struct)\s+MazeWithKeys\b.*\bstartingPoints\b`).Match(source) {
		flags, b.sources = append(flags, "-include", b.sources[0]), []string{filepath.Join(b.Dir, "driver.cpp")}
		if err := os.WriteFile(b.sources[0], b.Driver, 0o666); err != nil {
			return Command{}, err
		}
	}
	return b.native(flags)
}

func (b builder) python() (Command, error) {
	main := slices.IndexFunc(b.sources, func(file string) bool { return strings.Trim(stem(file), "_") == "main" })
	return Command{Args: []string{b.tool, "-B", b.sources[max(main, 0)]}}, nil // -B leaves no cache in the package
}

// java limits the heap, as judges do, since the virtual machine alone may be larger than the limit.
func (b builder) java() (Command, error) {
	const overhead = 256
	if err := b.compile(append([]string{"-encoding", "UTF-8", "-Xmaxerrs", "1", "-d", b.Dir}, b.sources...)...); err != nil {
		return Command{}, err
	}
	classes, err := os.ReadDir(b.Dir)
	main := ""
	for _, class := range classes {
		code, _ := os.ReadFile(filepath.Join(b.Dir, class.Name()))
		hasMain := bytes.Contains(code, []byte("\x00\x04main")) && bytes.Contains(code, []byte("([Ljava/lang/String;)V"))
		if name := stem(class.Name()); hasMain && (main == "" || name == "Main" || name == stem(b.Source)) {
			main = name
		}
	}
	if err == nil && main == "" {
		err = &Error{"no class outside a package has a main method"}
	}
	return Command{[]string{"java", "-XX:+UseSerialGC", "-Xss64m", fmt.Sprintf("-Xmx%dm", b.Memory), "-cp", b.Dir, main}, overhead}, err
}

func stem(file string) string { return strings.TrimSuffix(filepath.Base(file), filepath.Ext(file)) }
