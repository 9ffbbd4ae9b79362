package policy

import (
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/ballast-kafka/ballast/services/names"
)

func TestParse(t *testing.T) {
	defaults := Policy{Availability: InSync, Rolls: Always, MaxParallel: 1}
	for _, test := range []struct {
		key, value string
		want       func(*Policy)
		refused    bool
	}{
		{"other", "x", func(*Policy) {}, false},
		{names.AnnotationAvailability, " Min-ISR\n", func(p *Policy) { p.Availability = MinISR }, false},
		{names.AnnotationAvailability, "minisr", func(p *Policy) { p.Availability = Strict }, true},
		{names.AnnotationRolls, "in-window", func(p *Policy) { p.Rolls = InWindow }, false},
		{names.AnnotationRolls, "pause", func(p *Policy) { p.Rolls = Paused }, true},
		{names.AnnotationAllowDataLoss, "True", func(p *Policy) { p.AllowDataLoss = true }, false},
		{names.AnnotationAllowDataLoss, "yes", func(*Policy) {}, true},
		{names.AnnotationPauseReconciliation, "yes", func(p *Policy) { p.ReconciliationPaused = true }, true},
		{names.AnnotationMaxParallel, " 20 ", func(p *Policy) { p.MaxParallel = 20 }, false},
		{names.AnnotationMaxParallel, "0", func(*Policy) {}, true},
		{names.AnnotationMaxParallel, "25%", func(*Policy) {}, true},
		{names.AnnotationMaxParallel, "101", func(*Policy) {}, true},
		{names.AnnotationClientDNS, "45", func(p *Policy) { p.ClientDNS = 45 * time.Second }, false},
		{names.AnnotationClientDNS, "0", func(*Policy) {}, false},
		{names.AnnotationClientDNS, "1m", func(p *Policy) { p.ClientDNS = 30 * time.Second }, true},
		{names.AnnotationClientDNS, "30000", func(p *Policy) { p.ClientDNS = 30 * time.Second }, true},
	} {
		want := defaults
		test.want(&want)
		got, err := Parse(map[string]string{test.key: test.value})
		if got != want || (err != nil) != test.refused || err != nil && !strings.Contains(err.Error(), test.key) {
			t.Errorf("%s: %q gave %+v and %v, want %+v", test.key, test.value, got, err, want)
		}
	}
}

func TestATypoNeverLoosensThePolicy(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	typo := func(word string) string {
		at := rng.IntN(len(word))
		return word[:at] + string([]rune("_.xé=")[rng.IntN(5)]) + word[at+rng.IntN(2):]
	}
	for range 500 {
		annotations := map[string]string{
			names.AnnotationAvailability: typo("min-isr"), names.AnnotationRolls: typo("always"), names.AnnotationMaxParallel: typo("12"),
			names.AnnotationAllowDataLoss: typo("true"), names.AnnotationPauseReconciliation: typo("false"),
		}
		got, err := Parse(annotations)
		if err == nil || got != (Policy{Availability: Strict, Rolls: Paused, MaxParallel: 1, ReconciliationPaused: true}) {
			t.Fatalf("%q gave %+v and %v", annotations, got, err)
		}
	}
}
