package sim

import (
	"flag"
	"fmt"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/ballast-kafka/ballast/services/api/roll"
)

var (
	histories = flag.Uint64("histories", 1000, "how many histories to run")
	firstSeed = flag.Uint64("seed", 0, "the seed of the first history")
)

const (
	leastSteps = 50
	// patience is how long work may take to end once the faults have. It covers a few deadlines and cool-downs.
	patience = 45 * time.Minute
)

func (w *world) run() {
	defer func() {
		for _, c := range w.clusters {
			for _, p := range c.passes {
				p.abort()
			}
		}
	}()
	for range leastSteps + w.rng.IntN(leastSteps) {
		elapsed := time.Duration(pick(w, []int{500, 1000, 1000, 1500, 2500})) * time.Millisecond
		if w.chance(0.01) {
			elapsed = pick(w, []time.Duration{30 * time.Second, 6 * time.Minute})
		}
		w.tick(elapsed)
	}
	w.calmDown()
	for end := w.now.Add(patience); w.breach == nil && !w.settled(); w.tick(min(3*time.Second+w.now.Sub(end.Add(-patience))/100, 10*time.Second)) {
		if w.now.After(end) {
			var left []string
			for _, c := range w.clusters {
				left = append(left, c.name+": "+c.book.Ledger.Summary)
			}
			w.fail(errG5, "%d drains are still running; %s", len(w.drains), strings.Join(left, "; "))
		}
	}
	for _, c := range w.clusters {
		c.checkServed()
	}
}

func TestHistories(t *testing.T) {
	seen := map[string]int{}
	for seed := *firstSeed; seed < *firstSeed+*histories; seed++ {
		w := newWorld(seed, seen)
		if w.run(); w.breach != nil {
			t.Fatalf("%v\nRun it again with -seed %d -histories 1.\n%s", w.breach, seed, replay(seed))
		}
	}
	if *histories >= 1000 {
		for _, word := range append(vocabulary(t), "restarts with two quorums", "a batch", "a drain ended", "a decision was inherited", "a late delete was refused") {
			// No history stops a whole cluster, replaces a Kubernetes node or has workers of Kafka Connect.
			outside := []roll.Reason{roll.ReasonStopped, roll.ReasonStaticQuorum, roll.ReasonWorkers, roll.ReasonTaskFailed}
			if seen[word] == 0 && !slices.Contains(outside, roll.Reason(word)) {
				t.Errorf("no history reached %q", word)
			}
		}
	}
	delete(seen, "")
	for _, word := range slices.Sorted(maps.Keys(seen)) {
		t.Logf("%8d %s", seen[word], word)
	}
}

func replay(seed uint64) string {
	w := newWorld(seed, map[string]int{})
	w.trace = []string{}
	for _, c := range w.clusters {
		w.note("%s: storage %d, %+v, revision %s", c.name, c.storage, c.policy, c.wanted)
		for _, m := range c.members {
			w.note("%s on %s: broker %t, controller %t", m.name, m.home.name, m.broker, m.controller)
		}
		for _, t := range c.partitions {
			w.note("%+v", t.view())
		}
	}
	w.run()
	for _, c := range w.clusters {
		for _, r := range c.book.Ledger.Restarts {
			w.note("left: %s on %s: %s %s %s", r.Pod, r.Node, r.State, r.Reason, r.Message)
		}
	}
	return fmt.Sprintln(strings.Join(w.trace, "\n"))
}

// vocabulary reads every state and reason from the source, so that a new one must be reached too.
func vocabulary(t *testing.T) []string {
	source, err := os.ReadFile("../../../services/api/roll/words.go")
	if err != nil {
		t.Fatal(err)
	}
	var words []string
	for _, match := range regexp.MustCompile(`(?:State|Reason) = "(\w+)"`).FindAllSubmatch(source, -1) {
		words = append(words, string(match[1]))
	}
	if len(words) == 0 {
		t.Fatal("found no states or reasons")
	}
	return words
}

func TestEveryStateAndReasonIsInTheManual(t *testing.T) {
	manual, err := os.ReadFile("../../../docs/rolls.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, word := range vocabulary(t) {
		if !strings.Contains(string(manual), "`"+word+"`") {
			t.Errorf("docs/rolls.md does not explain %s", word)
		}
	}
}
