package judge

import (
	"fmt"
	"os"
	"path"
	"strings"
	"testing"
	"time"

	"mazewright/internal/testing/tooltest"
)

// smallPackage returns a package of Maze With Keys with the given submissions, and two tests whose answers are 1 and 0.
func smallPackage(t *testing.T, submissions map[string]string) *Package {
	dir := t.TempDir()
	for name, text := range map[string]string{
		metadataFile:       "keywords: mazewright maze-with-keys\nlimits: {memory: 64}\n",
		"data/sample/1.in": "{\".aA*\"}\n", "data/sample/1.ans": "1\n", "data/secret/2.in": "{\"*\"}\n", "data/secret/2.ans": "0\n",
	} {
		write(t, dir, name, text)
	}
	for name, text := range submissions {
		write(t, dir, path.Join(submissionsFolder, name), text)
	}
	return must(OpenPackage(dir))
}

func wantVerdicts(t *testing.T, got Verification, want map[string]string) {
	t.Helper()
	if len(got) != len(want) {
		t.Errorf("got %d submissions, want %d", len(got), len(want))
	}
	for _, s := range got {
		if line := fmt.Sprintf("%s surprise=%v %s %s", s.Verdict, s.Surprise, s.Detail, s.Errors); want[s.Name] == "" || !strings.HasPrefix(line, want[s.Name]) {
			t.Errorf("%s: got %q, want %q", s.Name, line, want[s.Name])
		}
	}
}

func TestVerifyRunsEachLanguage(t *testing.T) {
	tooltest.Require(t, "g++", "gcc", "python3", "javac", "go")
	// As on TopCoder, the class comes with macros that reach the driver, and needs its globals.
	const class = "#include <string>\n#include <vector>\nusing namespace std;\n#define int long long\nvector<int> sizes{1};\n" +
		"struct MazeWithKeys { int startingPoints(vector<string> m) { return (int)m[0].size() > sizes[0]; } };\n"
	k := smallPackage(t, map[string]string{
		"accepted/class.cpp":          class,
		"accepted/own_main.cc":        class + "signed main() { return 7; }\n",
		"accepted/plain.c":            "#include <stdio.h>\nint main() { getchar(); getchar(); printf(\"%d\", getchar() == '.'); }\n",
		"accepted/folder/__main__.py": "from a import count\nprint(count())\n",
		"accepted/folder/a.py":        "def count(): return input().count('.')\n",
		"accepted/dots.java":          "class A {}\nclass Dots { public static void main(String[] a) throws Exception { System.in.read(new byte[2]); System.out.println(System.in.read() == '.' ? 1 : 0); } }\n",
		"accepted/dots.go":            "package main\n\nimport \"fmt\"\n\nfunc main() { var s string; fmt.Scan(&s); fmt.Println(len(s) / 8) }\n",
		"accepted/broken.c":           "int main( {\n",
		"accepted/other.hs":           "main = print 1\n",
	})
	before := contents(t, k.Dir)
	got := must(k.Verify(t.Context(), VerifyOptions{Limits: patient}))
	const right = "AC surprise=false 2 of 2 tests passed"
	wantVerdicts(t, got, map[string]string{
		"accepted/class.cpp": right, "accepted/own_main.cc": right, "accepted/plain.c": right, "accepted/folder": right, "accepted/dots.java": right, "accepted/dots.go": right,
		"accepted/broken.c": "CE surprise=true it does not compile The compiler says:",
		"accepted/other.hs": " surprise=false skipped, since it is not in C++, C, Python, Java or Go",
	})
	if got.Passed() || got.String() != "6 of 7 submissions did as expected; 1 more could not be run" || len(contents(t, k.Dir)) != len(before) {
		t.Errorf("got %v, and the package holds %d files", got, len(contents(t, k.Dir)))
	}
}

func TestVerifyHoldsEachFolderToItsVerdicts(t *testing.T) {
	tooltest.Require(t, "python3")
	const right, zero, greedy = "print(input().count('.'))", "print(0)", "b = b'x' * (200 << 20)\nimport time\ntime.sleep(30)\n"
	k := smallPackage(t, map[string]string{
		"accepted/zero.py": zero, "accepted/greedy.py": greedy + right,
		"wrong_answer/zero.py": zero, "wrong_answer/right.py": right, "wrong_answer/crashes_later.py": "print(2 // input().count('.'))",
		"run_time_error/greedy.py": greedy, "time_limit_exceeded/right.py": right, "rejected/zero.py": zero, "drafts/zero.py": zero,
	})
	got := must(k.Verify(t.Context(), VerifyOptions{Limits: patient}))
	wantVerdicts(t, got, map[string]string{
		"accepted/zero.py":              "WA surprise=true sample/1: the output says 0",
		"accepted/greedy.py":            "MLE surprise=true sample/1: it used more than 64 MB",
		"wrong_answer/zero.py":          "WA surprise=false",
		"wrong_answer/right.py":         "AC surprise=true",
		"wrong_answer/crashes_later.py": "RTE surprise=true secret/2: it ended with exit status 1 Its standard error:",
		"run_time_error/greedy.py":      "MLE surprise=false",
		"time_limit_exceeded/right.py":  "AC surprise=true",
		"rejected/zero.py":              "WA surprise=false",
		"drafts/zero.py":                "WA surprise=false",
	})
	if got[0].Memory <= 64 || got[0].Time == 0 {
		t.Errorf("%s took %v and %v MB", got[0].Name, got[0].Time, got[0].Memory)
	}
}

func TestVerifyStopsAtATimeOutAndSkipsWhatIsNotInstalled(t *testing.T) {
	tooltest.Require(t, "python3")
	k := smallPackage(t, map[string]string{"time_limit_exceeded/sleeps.py": "import time\ntime.sleep(60)\n"})
	var captions []string
	got := must(k.Verify(t.Context(), VerifyOptions{Limits: Limits{Time: 50 * time.Millisecond}, Progress: func(p Progress) { captions = append(captions, p.Caption) }}))
	if !got.Passed() || got[0].Verdict != "TLE" || captions[len(captions)-1] != "sleeps.py: test 1 of 2" {
		t.Errorf("got %+v after %q", got, captions)
	}
	t.Setenv("PATH", os.DevNull)
	got = must(k.Verify(t.Context(), VerifyOptions{}))
	if got.Passed() || got[0].Detail != "skipped, since Python needs python3 or python on the PATH" {
		t.Errorf("got %+v", got)
	}
}
