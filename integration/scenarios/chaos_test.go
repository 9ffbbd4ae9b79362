//go:build lab

package scenarios

import (
	"testing"

	"github.com/ballast-kafka/ballast/integration/chaos"
)

// This is "make chaos" in short.
func TestOneFaultOfEachKind(t *testing.T) {
	history, err := chaos.Run(t.Context(), shared(t), chaos.Options{Seed: 1, Each: 1}, t.Logf)
	if history != nil {
		keepIfFailed(t, history)
	}
	must(t, err)
	t.Logf("\n%s", history)
	logNotJudged(t, history.Record)
	expect(t, history.Check())
}
