package editor

import (
	"path/filepath"
	"testing"

	"mazewright/internal/testing/leveltest"
	"mazewright/level"
)

func TestALevelInDoubtIsRecoveredInDoubt(t *testing.T) {
	l, s := leveltest.Parse(t, "@*"), newSlot(filepath.Join(t.TempDir(), "work"))
	pack, err := level.NewPack(l, l.Doubted(true))
	if err == nil {
		err = s.write(File{}, pack)
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = s.remove() })
	if lost, err := s.read(); err != nil || !lost.Pack.Equal(pack) {
		t.Errorf("the pack has not come back as it was: %v", err)
	}
}
