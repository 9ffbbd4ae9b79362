package layout

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func FuzzParseIDs(f *testing.F) {
	for _, seed := range []string{"[3, 10-19]", "", "0-2147483647", "2147483647", "2147483648", "5-1", "-1", "1--2", "[[,]]", " 1 - 2 ", strings.Repeat("0-2147483647,", 1000)} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, list string) {
		ids, err := ParseIDs(list)
		if err != nil && ids != nil || len(ids) > maxListedIDs || slices.ContainsFunc(ids, func(id int32) bool { return id < 0 }) {
			t.Fatalf("%q gives %d ids and %v", list, len(ids), err)
		}
		if again, err := ParseIDs(strings.ReplaceAll(fmt.Sprint(ids), " ", ",")); err != nil || !slices.Equal(again, ids) {
			t.Errorf("%q gives ids that cannot be listed again: %v", list, err)
		}
	})
}
