package chaos

import (
	"errors"
	"slices"
	"testing"
	"time"

	"github.com/ballast-kafka/ballast/integration/checks"
)

func TestARunThatProvesNothingFails(t *testing.T) {
	for name, spoil := range map[string]func(*History){
		"":                        func(*History) {},
		"too little traffic":      func(h *History) { h.Record.Traffic.Acknowledged = h.Record.Traffic.Acknowledged[:100] },
		"one kind never lands":    func(h *History) { h.Faults[0].Missed = "no pod" },
		"too few faults":          func(h *History) { h.Options.Faults = 100 },
		"no fault, on a timer":    func(h *History) { h.Duration, h.Faults = time.Minute, nil },
		"a step with no fault":    func(h *History) { h.Story = takeOver },
		"no stop of Ballast's":    func(h *History) { h.Bypasses = 1 },
		"half missed, on a timer": func(h *History) { h.Duration = time.Minute; missAsOften(h) },
	} {
		h := oneOfEach()
		spoil(h)
		if err := h.weakness(); errors.Is(err, errWeakRun) != (name != "") {
			t.Errorf("%q: got %v", name, err)
		}
	}
}

// While a service is down, each attempt on it misses. How many there are depends on the machine's speed.
func TestMissesDoNotSpoilARunThatReachedItsCounts(t *testing.T) {
	h := oneOfEach()
	missAsOften(h)
	if err := h.weakness(); err != nil {
		t.Error(err)
	}
}

func oneOfEach() *History {
	began := time.Unix(1000, 0)
	h := &History{Options: Options{Each: 1}, Began: began, Record: &checks.Record{
		Began: began, Ended: began.Add(time.Minute), Pods: []checks.Pod{{Stopped: began}},
		Traffic: checks.Traffic{Acknowledged: make([]checks.Message, 1000)},
	}}
	for _, k := range slices.Concat(ofBallast, ofTheCluster) {
		h.Faults = append(h.Faults, Fault{Kind: k.name, Ended: began})
	}
	return h
}

func missAsOften(h *History) {
	for _, fault := range h.Faults {
		fault.Missed = "no pod"
		h.Faults = append(h.Faults, fault)
	}
}
