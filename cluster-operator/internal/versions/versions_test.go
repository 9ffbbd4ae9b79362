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
	for version, want := range map[string]bool{"3.3.2": false, "3.4.0": true, "3.10.0": false, "3.9.0": true, "4.4.12": true, "4.4.99999999999999999999": false, "4.4.00": false, "4.4": false, "4.5.0": false} {
		if Supported(version) != want {
			t.Errorf("Supported(%q) is not %t", version, want)
		}
	}
}

func TestLine(t *testing.T) {
	for text, want := range map[string]string{"3.4": "3.4", "3": "3.0", " 3.9-IV0": "3.9", "3.9.2": "3.9", "0.11.0": "0.11", "latest": "", "": ""} {
		if got := Line(text); got != want {
			t.Errorf("the line of %q is %q, want %q", text, got, want)
		}
	}
	if !Newer("4.5.0") || !Newer("5.0.1") || Newer("4.4.9") || NewestMetadata("5.0.1") != NewestMetadata("4.4.0") {
		t.Error("a newer release is misjudged")
	}
}
