package words

import (
	"slices"
	"testing"
	"time"
)

func TestPhrases(t *testing.T) {
	for _, c := range [][2]string{
		{Figure(999), "999"},
		{Figure(-999), "-999"},
		{Figure(1000), "1,000"},
		{Figure(-123456789), "-123,456,789"},
		{Count(0, "door"), "0 doors"},
		{Count(1, "door"), "1 door"},
		{Count(2048, "row"), "2,048 rows"},
		{List(nil, "or"), ""},
		{List([]string{"A"}, "or"), "A"},
		{List([]string{"A", "B", "C"}, "or"), "A, B or C"},
		{ListOf(slices.Values([]time.Month{5, 6}), "and"), "May and June"},
		{Capital(""), ""},
		{Capital("élan vital"), "Élan vital"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}
