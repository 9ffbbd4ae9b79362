package launch

import (
	"maps"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"
	"unicode/utf16"
)

// readProperties follows java.util.Properties.load, and fails on what that would not read as one entry a line.
func readProperties(t *testing.T, file string) map[string]string {
	t.Helper()
	values := map[string]string{}
	for line := range strings.SplitSeq(strings.TrimSuffix(file, "\n"), "\n") {
		if strings.ContainsFunc(line, func(r rune) bool { return r < ' ' || r > '~' }) || strings.ContainsAny(line[:1], "#! ") {
			t.Fatalf("Java would skip or misread the line %q", line)
		}
		var parts [2][]uint16
		for i, part := 0, 0; i < len(line); i++ {
			switch c := line[i]; {
			case strings.HasPrefix(line[i:], `\u`):
				unit, err := strconv.ParseUint(line[i+2:i+6], 16, 16)
				if err != nil {
					t.Fatal(err)
				}
				parts[part], i = append(parts[part], uint16(unit)), i+5
			case c == '\\':
				parts[part], i = append(parts[part], uint16(line[i+1])), i+1
			case part == 0 && strings.ContainsRune("=: ", rune(c)):
				part = 1
			case c != ' ' || len(parts[1]) > 0:
				parts[part] = append(parts[part], uint16(c))
			}
		}
		values[string(utf16.Decode(parts[0]))] = string(utf16.Decode(parts[1]))
	}
	return values
}

func TestAnyTextStaysOneValue(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pieces := []string{"\n", "\r", "\\", "=", ":", " ", "\t", "#", "!", "u0041", "n", "é", "😀", "$(x)", "\x00"}
	text := func() (s string) {
		for range random.IntN(6) {
			s += pieces[random.IntN(len(pieces))]
		}
		return s
	}
	for range 5000 {
		values := map[string]string{text(): text(), text(): text()}
		if got := readProperties(t, Properties(values)); !maps.Equal(got, values) {
			t.Fatalf("%q was read back as %q", values, got)
		}
	}
}

func TestServer(t *testing.T) {
	plan := Plan{
		Settings: map[string]string{"node.id": "1", advertised: "A://" + NodeAddress("") + ":1,B://" + NodeAddress("InternalIP") + ":2"},
		Config:   map[string]string{"node.id": "2", "note": NodeAddress("")},
	}
	got := plan.Server(Placement{Rack: "a", NodeAddresses: "Hostname=h,InternalIP=fd00::1,ExternalIP=192.0.2.1"})
	want := map[string]string{"node.id": "1", advertised: "A://192.0.2.1:1,B://[fd00::1]:2", "note": NodeAddress(""), "broker.rack": "a"}
	if !maps.Equal(got, want) || !plan.NeedsNodeAddress() {
		t.Errorf("got %q, want %q", got, want)
	}
}
