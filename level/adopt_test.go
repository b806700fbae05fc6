package level

import (
	"fmt"
	"testing"
)

func TestAdoptAddsWhatIsNewUnderAFreeSymbol(t *testing.T) {
	key := OwnTile{Symbol: '1', Name: "Red key", Rule: "gives red"}
	l, _ := FromRows([]string{"1."}, key)
	twin := key
	twin.Symbol = '7'
	if same, _ := l.Adopt(twin); same != l {
		t.Error("the same tile under another symbol was added")
	}
	next, err := l.Adopt(OwnTile{Symbol: '1', Name: "Blue key", Rule: "gives blue"}, Ice)
	if own := next.OwnTiles(); err != nil || len(own) != 3 || own[1].Symbol != '2' || own[2] != Ice || next.Row(0) != l.Row(0) || len(l.OwnTiles()) != 1 {
		t.Errorf("got %v, %v", own, err)
	}
	if _, err := l.Adopt(OwnTile{Rule: "presses red"}); err == nil {
		t.Error("a plate for an item that is given was added")
	}
	for i := 1; i <= MaxOwnTiles; i++ {
		if l, err = l.Adopt(OwnTile{Name: fmt.Sprint(i)}); (err != nil) != (i == MaxOwnTiles) {
			t.Fatalf("tile %d: %v", i+1, err)
		}
	}
}

func TestTurnedChangesOnlyTilesThatHaveDirections(t *testing.T) {
	for before, want := range map[OwnTile]OwnTile{
		Conveyor: {Symbol: '←', Name: "Conveyor", Rule: "carries left"},
		{Name: "Door, Left upright", Rule: "ENTER right;once"}: {Name: "Door, Right upright", Rule: "enter left; once"},
		{Name: "Left key", Rule: "GIVES left"}:                 {Name: "Left key", Rule: "GIVES left"},
	} {
		if got := before.Turned(Direction.Opposite); got != want {
			t.Errorf("%v turned into %v, want %v", before, got, want)
		}
	}
}
