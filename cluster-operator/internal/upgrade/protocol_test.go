package upgrade

import "testing"

func TestTheProtocolRisesOnlyAfterTheBinaries(t *testing.T) {
	for name, test := range map[string]struct {
		Protocol
		held    string
		refused bool
	}{
		"a new cluster":                 {Protocol{Wanted: "3.9", Version: "3.9.2"}, "", false},
		"an upgrade":                    {Protocol{Spoken: "3.4", Wanted: "3.9", Version: "3.9.2"}, "3.4", false},
		"its second roll":               {Protocol{Spoken: "3.4", Wanted: "3.9", Version: "3.9.2", RolledOut: true}, "", false},
		"a pin":                         {Protocol{Spoken: "3.4", Wanted: "3.4", Version: "3.9.2"}, "", false},
		"the way back under a pin":      {Protocol{Spoken: "3.4", Wanted: "3.4", Version: "3.4.1"}, "", false},
		"the way back without one":      {Protocol{Spoken: "3.9", Wanted: "3.4", Version: "3.4.1"}, "", true},
		"a pin that is from the future": {Protocol{Spoken: "3.4", Wanted: "3.9", Version: "3.4.1", RolledOut: true}, "", true},
	} {
		if held, _ := test.Held(); held != test.held || (test.Refusal() != nil) != test.refused {
			t.Errorf("%s: %q is held, and the refusal is %v", name, held, test.Refusal())
		}
	}
}
