package quantity

import (
	"strings"
	"testing"
)

func TestParse(t *testing.T) {
	for text, want := range map[string]string{
		" 2Gi ": "2Gi", "0.5": "500m", "1e-7": "100e-9", "7Ei": "7Ei", "1E": "1E", "1e18": "1e18",
		"2GB": "not a quantity", "": "not a quantity", "8Ei": "out of range", "1e19": "out of range", "-1e99": "out of range",
		"1e-999999999": "out of range", "1E+999999999": "out of range", "0." + strings.Repeat("0", 1<<20) + "1": "out of range",
	} {
		got, err := Parse(text)
		if err == nil && got.String() != want || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%.20q gives %s and %v, want %s", text, &got, err, want)
		}
	}
}

// What is accepted gets stored in its canonical form, which must be accepted too.
func FuzzParse(f *testing.F) {
	for _, seed := range []string{"1Gi", "500m", "1e-99", "1e-999999999", "9e999999999", "1e4294967297", "1000e15", "-.5e+1", "0e99", "+", "1.e"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		parsed, err := Parse(text)
		if err != nil {
			return
		}
		if again, err := Parse(parsed.String()); err != nil || again.Cmp(parsed) != 0 {
			t.Errorf("%q is stored as %s, which gives %s and %v", text, &parsed, &again, err)
		}
	})
}
