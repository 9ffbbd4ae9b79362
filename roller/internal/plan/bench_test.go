package plan_test

import (
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/ballast-kafka/ballast/roller/internal/kafkagate"
	"github.com/ballast-kafka/ballast/roller/internal/plan"
)

// BenchmarkDecide judges every broker, the worst case: each is blocked by a replica that is out.
func BenchmarkDecide(b *testing.B) {
	for _, brokers := range []int32{20, 200} {
		b.Run(fmt.Sprintf("%d brokers, %d partitions", brokers, brokers*1000), func(b *testing.B) {
			f := newFixture(b, int(brokers), 3)
			for i := range brokers * 1000 {
				t := f.topic(fmt.Sprint("t", i), 2, i%brokers, (i+1)%brokers, (i+2)%brokers)
				if i < brokers {
					t.ISR = t.ISR[:2]
				}
			}
			f.roll(f.names(func(p *plan.Pod) bool { return p.Is(kafkagate.Broker) })...)
			f.stops()
			for b.Loop() {
				plan.Decide(f.Snapshot, &f.ledger)
			}
		})
	}
}

// BenchmarkRoll rolls 60 brokers in 3 racks on a simulated clock, which also counts the real time of each decision.
func BenchmarkRoll(b *testing.B) {
	for _, parallel := range []int{1, 20} {
		b.Run(fmt.Sprint("max-parallel ", parallel), func(b *testing.B) {
			var took time.Duration
			for b.Loop() {
				took += simulatedRoll(b, parallel, rand.New(rand.NewPCG(1, 1)))
			}
			b.ReportMetric(took.Seconds()/float64(b.N), "s/roll")
		})
	}
}

// simulatedRoll gives each restart 8 to 12 seconds, as on the lab, and looks as often as the roller does at its fastest.
func simulatedRoll(b *testing.B, parallel int, random *rand.Rand) time.Duration {
	const brokers, racks, poll = 60, 3, 200 * time.Millisecond
	f := newFixture(b, brokers, 3)
	f.Policy.MaxParallel = parallel
	for i := range 6000 {
		inRack := func(rack int) int32 { return int32(random.IntN(brokers/racks)*racks + rack%racks) }
		f.topic(fmt.Sprint("t", i), 2, inRack(i), inRack(i+1), inRack(i+2))
	}
	f.roll(f.names(func(p *plan.Pod) bool { return p.Is(kafkagate.Broker) })...)
	began, back := f.Now, map[string]time.Time{}
	for len(f.ledger.Restarts) > 0 {
		for name, at := range back {
			if f.Now.After(at) {
				f.replace(name)
				f.join(name)
				delete(back, name)
			}
		}
		thinking := time.Now()
		stopped := f.decide().Stop
		f.Now = f.Now.Add(time.Since(thinking) + poll)
		for _, p := range stopped {
			f.die(p.Name)
			back[p.Name] = f.Now.Add(time.Duration(8000+random.IntN(4000)) * time.Millisecond)
		}
	}
	return f.Now.Sub(began)
}
