package window

import (
	"strings"
	"testing"
	"time"
)

func FuzzParse(f *testing.F) {
	for _, seed := range []string{
		"* * 0-3 ? * SUN", "0/0 * * ? * *", "* * * L-99999999999999999999 * ?", "* * * 31W * ?", "* * * LW * ?", "* * * ? * 6#5", "* * * ? * 7L 1970-2199/9223372036854775807",
		"59-1/7 * 22-2 ? DEC-JAN FRI-MON", "* * * ? * #", "-/- , * ? * *", "* * * ? * ſun",
	} {
		f.Add(seed, "Europe/Berlin", int64(1_800_000_000))
	}
	f.Add("* * * ? * *", "Mars/Olympus", int64(0))
	f.Fuzz(func(t *testing.T, expression, zone string, seconds int64) {
		at := time.Unix(seconds%(1<<33), 0)
		windows, err := Parse([]string{expression}, zone)
		open := windows.Open(at)
		if err != nil && open {
			t.Fatalf("%q is refused, and open", expression)
		}
		// Spacing means nothing, and neither does a second copy.
		spaced := " " + strings.Join(strings.Fields(expression), "\t ")
		if other, otherErr := Parse([]string{spaced, spaced}, zone); (err == nil) != (otherErr == nil) || other.Open(at) != open {
			t.Errorf("%q and %q differ at %s: %v, %v", expression, spaced, at, err, otherErr)
		}
	})
}
