package checks_test

import (
	"errors"
	"testing"
	"time"

	"github.com/ballast-kafka/ballast/integration/checks"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
)

func TestTrueHealth(t *testing.T) {
	at := func(second int64, kind, reason string) checks.Status {
		return checks.Status{At: time.Unix(second, 0), Conditions: []strimzi.Condition{{Type: kind, Status: "True", Reason: reason}}}
	}
	failed := []checks.Sickness{{From: time.Unix(10, 0), Until: time.Unix(200, 0), Reason: "VolumeOffline"}}
	for name, test := range map[string]struct {
		statuses   []checks.Status
		sicknesses []checks.Sickness
		breach     bool
	}{
		"a roll":                {statuses: []checks.Status{at(0, "Ready", ""), at(5, "Reconciling", "RollingUpdate"), at(9, "Ready", "")}},
		"a roll as a failure":   {statuses: []checks.Status{at(0, "Ready", ""), at(5, "NotReady", "RollingUpdate")}, breach: true},
		"a volume is named":     {[]checks.Status{at(0, "Ready", ""), at(25, "Stalled", "VolumeOffline"), at(210, "Ready", "")}, failed, false},
		"a volume is not":       {[]checks.Status{at(0, "Ready", "")}, failed, true},
		"a volume is, too late": {[]checks.Status{at(0, "Ready", ""), at(150, "Stalled", "VolumeOffline")}, failed, true},
		"Ready again too soon":  {[]checks.Status{at(25, "Stalled", "VolumeOffline"), at(90, "Ready", "")}, failed, true},
		"nothing was seen":      {breach: true},
	} {
		if err := checks.TrueHealth(&checks.Record{Statuses: test.statuses}, test.sicknesses...); errors.Is(err, checks.ErrFalseHealth) != test.breach {
			t.Errorf("%s: %v", name, err)
		}
	}
}
