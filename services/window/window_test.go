package window

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"
)

func mustParse(t *testing.T, zone string, expressions ...string) Windows {
	t.Helper()
	windows, err := Parse(expressions, zone)
	if err != nil {
		t.Fatal(err)
	}
	return windows
}

func TestDays(t *testing.T) {
	// In 2026, February and March begin on a Sunday, May ends on one, and August begins on a Saturday.
	for _, c := range []struct {
		days  string
		month time.Month
		want  []int
	}{
		{"31 * ?", 2, nil},
		{"L * ?", 2, []int{28}},
		{"L-3 * ?", 3, []int{28}},
		{"L-30 * ?", 2, nil},
		{"LW * ?", 5, []int{29}},
		{"L-1W * ?", 5, []int{29}},
		{"1W * ?", 8, []int{3}},
		{"15W * ?", 8, []int{14}},
		{"15w * ?", 3, []int{16}},
		{"31W * ?", 5, []int{29}},
		{"31W * ?", 4, nil},
		{"1,L * ?", 4, []int{1, 30}},
		{"5/10 * ?", 3, []int{5, 15, 25}},
		{"*/10 * ?", 3, []int{1, 11, 21, 31}},
		{"30-2 * ?", 3, []int{1, 2, 30, 31}},
		{"? * 1", 2, []int{1, 8, 15, 22}},
		{"? * L", 2, []int{7, 14, 21, 28}},
		{"? * 6L", 2, []int{27}},
		{"? * friL", 2, []int{27}},
		{"? * 6#3", 2, []int{20}},
		{"? * WED#5", 2, nil},
		{"? * SAT-SUN", 2, []int{1, 7, 8, 14, 15, 21, 22, 28}},
		{"1 JUL ?", 7, []int{1}},
		{"1 nov-feb ?", 2, []int{1}},
		{"1 NOV-FEB ?", 3, nil},
		{"1 * ? 2026", 3, []int{1}},
		{"1 * ? 2027-2030", 3, nil},
		{"1 * ? 2020/3", 3, []int{1}},
	} {
		windows := mustParse(t, "", "* * * "+c.days)
		var got []int
		for at := time.Date(2026, c.month, 1, 12, 0, 0, 0, time.UTC); at.Month() == c.month; at = at.AddDate(0, 0, 1) {
			if windows.Open(at) {
				got = append(got, at.Day())
			}
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%q in %s is open on %v, want %v", c.days, c.month, got, c.want)
		}
	}
}

func TestTimeZones(t *testing.T) {
	for _, c := range []struct {
		zone, at string
		want     bool
	}{
		{"", "2026-07-01T02:30:00Z", true},
		{"", "2026-07-01T02:30:00+02:00", false},
		{"Europe/Berlin", "2026-07-01T00:30:00Z", true},
		{" Europe/Berlin ", "2026-01-01T01:30:00Z", true},
		{"Europe/Berlin", "2026-03-29T01:30:00Z", false}, // The clocks skip this hour.
	} {
		at, _ := time.Parse(time.RFC3339, c.at)
		if got := mustParse(t, c.zone, "* * 23 1 1 ? 1999", "\t*  * 2 * * ? ").Open(at); got != c.want {
			t.Errorf("zone %q at %s: open = %t", c.zone, c.at, got)
		}
	}
	if !mustParse(t, "").Open(time.Now()) || !(Windows{}).Open(time.Now()) {
		t.Error("no windows must mean always open")
	}
}

func TestErrorsNameTheField(t *testing.T) {
	for expression, want := range map[string]string{
		"0 2 * * *":             "it has 5 fields",
		"":                      "it has 0 fields",
		"60 * * * * ?":          `seconds field "60"`,
		"* */0 * * * ?":         `minutes field "*/0": the step`,
		"* * 1,,2 * * ?":        `hours field "1,,2"`,
		"* * ? * * ?":           `hours field "?"`,
		"* * * 32W * ?":         `day of month field "32W"`,
		"* * * L-31 * ?":        `day of month field "L-31"`,
		"* * * * Foo ?":         `month field "Foo"`,
		"* * * ? * 0":           `day of week field "0": "0" is not a number from 1 to 7 or a name from SUN to SAT`,
		"* * * ? * 2#6":         `day of week field "2#6"`,
		"* * * ? * * 2030-2029": `year field "2030-2029"`,
		"* * * * * MON":         `exactly one of them must be "?"`,
		"* * * ? * ?":           `exactly one of them must be "?"`,
	} {
		windows, err := Parse([]string{"* * * * * ?", expression}, "")
		if err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), fmt.Sprintf("%q", expression)) {
			t.Errorf("%q: error %v, want it to hold the expression and %s", expression, err, want)
		}
		if windows.Open(time.Now()) {
			t.Errorf("%q: open despite the error", expression)
		}
	}
	for _, zone := range []string{"Mars/Olympus", "Local"} {
		if _, err := Parse(nil, zone); err == nil || !strings.Contains(err.Error(), zone) {
			t.Errorf("zone %s: error %v", zone, err)
		}
	}
}

func TestARangeIsTheHoursThatItCountsThrough(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		first, length, step := random.IntN(24), random.IntN(24), 1+random.IntN(23)
		var want [24]bool
		for i := 0; i <= length; i += step {
			want[(first+i)%24] = true
		}
		expression := fmt.Sprintf("* * %d-%d/%d * * ?", first, (first+length)%24, step)
		windows := mustParse(t, "", expression)
		for hour, open := range want {
			if windows.Open(time.Date(2026, 1, 1, hour, random.IntN(60), random.IntN(60), 0, time.UTC)) != open {
				t.Fatalf("%q at hour %d: want open = %t", expression, hour, open)
			}
		}
	}
}

func TestAnyTextIsRefusedOrMeansTheSameInLowerCase(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	pieces := strings.Fields("* ? , - / # L W 0 1 5 31 99999999999 MON DEC é")
	accepted := 0
	for range 20000 {
		parts := [][]string{strings.Fields("* * * * * ? *"), strings.Fields("* * * ? * * *")}[random.IntN(2)]
		i := random.IntN(len(parts))
		parts[i] = ""
		for range 1 + random.IntN(4) {
			parts[i] += pieces[random.IntN(len(pieces))]
		}
		text := strings.Join(parts, " ")
		upper, upperErr := Parse([]string{text}, "")
		lower, lowerErr := Parse([]string{strings.ToLower(text)}, "")
		at := time.Unix(random.Int64N(4e9), 0)
		if (upperErr == nil) != (lowerErr == nil) || upper.Open(at) != lower.Open(at) {
			t.Fatalf("%q depends on its letter case", text)
		}
		if upperErr == nil {
			accepted++
		}
	}
	if accepted < 500 {
		t.Errorf("only %d expressions were valid", accepted)
	}
}
