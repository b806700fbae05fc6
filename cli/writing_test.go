package cli

import (
	"io"
	"os"
	"strings"
	"testing"
)

// meddler is standard output for a command, and changes a file when the command prints its design.
type meddler func()

func (m meddler) Write(data []byte) (int, error) {
	m()
	return len(data), nil
}

func TestASaveByAnotherProgramDuringASearchIsKeptAndSoIsTheResult(t *testing.T) {
	// With two exits, room has a remark to make, and so prints before it writes.
	const tmx = `<map width="3" height="2" tilewidth="8" tileheight="8"><tileset firstgid="1" name="T"><tile id="0" type="wall"/></tileset>
<layer name="Walls"><data encoding="csv">0,0,0,0,0,0</data></layer><objectgroup><object type="start" x="4" y="4"/>
<object type="exit" x="20" y="4"/><object type="exit" x="20" y="12"/></objectgroup></map>`
	for extension, before := range map[string]string{".tmx": tmx, ".txt": "@.*\n..*\n"} {
		for _, command := range []string{"lengthen", "room"} {
			t.Chdir(t.TempDir())
			name := "m" + extension
			save := func(text string) {
				if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
					t.Fatal(err)
				}
			}
			save(before)
			runLine(t.Context(), io.MultiReader(), io.Discard, command, name, "-o", "undisturbed"+extension)
			want, _ := os.ReadFile("undisturbed" + extension)
			got, stderr := runLine(t.Context(), io.MultiReader(), meddler(func() { save("theirs") }), command, name, "-o", "./"+name)
			theirs, _ := os.ReadFile(name)
			ours, _ := os.ReadFile("m.new" + extension)
			if got != 2 || string(theirs) != "theirs" || len(want) == 0 || string(ours) != string(want) || !strings.Contains(stderr, "the result is in ./m.new") {
				t.Errorf("%s ended with %d and %q, leaving %q and %q", command, got, stderr, theirs, ours)
			}
		}
	}
}
