package versions

import "testing"

func TestMetadataLevel(t *testing.T) {
	for name, want := range map[string]int16{"3.9-IV0": 21, "4.0-iv3": 25, "4": 25, "4.1": 27, "4.2.1": 29, "4.3-IV0": 30, "4.4-IV2": 33, "3.9-IV7": 0, "": 0} {
		if got, ok := MetadataLevel(name); got != want || ok != (want != 0) {
			t.Errorf("%q is level %d, want %d", name, got, want)
		}
	}
	if got := MetadataName(33) + ", " + MetadataName(99); got != "4.4-IV2, level 99" {
		t.Error(got)
	}
}

func TestSupported(t *testing.T) {
	for version, want := range map[string]bool{"3.9.0": true, "4.4.12": true, "4.4.99999999999999999999": false, "4.4.00": false, "4.4": false, "4.5.0": false} {
		if Supported(version) != want {
			t.Errorf("Supported(%q) is not %t", version, want)
		}
	}
}
