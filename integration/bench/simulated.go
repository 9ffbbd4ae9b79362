package bench

import (
	"context"
	"fmt"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"

	"github.com/ballast-kafka/ballast/integration/bench/fleet"
)

// planner runs the Go benchmarks of the roller's planner, which no other module may import.
func (b *bench) planner(ctx context.Context) (Table, error) {
	out, err := b.goBenchmarks(ctx, "plan.test", "Decide|Roll")
	samples := out.samples
	large, small := samples("Decide/200_brokers", "ns/op", 1e-6), samples("Decide/20_brokers", "ns/op", 1e-6)
	serial, batched := samples("Roll/max-parallel_1", "s/roll", 1), samples("Roll/max-parallel_20", "s/roll", 1)
	if err != nil || min(len(large), len(small), len(serial), len(batched)) == 0 {
		return nil, fmt.Errorf("the benchmarks gave no result (%w):\n%s", err, out)
	}
	table := Table{
		ratio("Roll of 60 brokers, serial against max-parallel 20", 10, serial, batched),
		plain("One decision, 200 brokers and 200,000 partitions", "ms", 100, large...),
		// Linear is 10, and the larger snapshot fits less well in the processor's caches.
		ratio("The same, against a tenth of that", 12, large, small),
	}
	table[0].AtLeast, table[0].Simulated = true, "Kafka, Kubernetes, the clock"
	table[1].Simulated, table[2].Simulated = "the snapshot", "the snapshot"
	return table, nil
}

// benchmarkOutput is that of go test.
type benchmarkOutput []byte

func (b *bench) goBenchmarks(ctx context.Context, program, pattern string) (benchmarkOutput, error) {
	return exec.CommandContext(ctx, filepath.Join(b.Kube.Lab.Source, "bin", program), "-test.run=^$", "-test.bench="+pattern, fmt.Sprint("-test.count=", b.options.Rounds)).CombinedOutput()
}

func (out benchmarkOutput) samples(name, unit string, scale float64) (values []float64) {
	for _, match := range regexp.MustCompile(`(?m)^Benchmark`+name+`\b.*\s([\d.]+) `+unit).FindAllSubmatch(out, -1) {
		value, _ := strconv.ParseFloat(string(match[1]), 64) // The pattern has seen to that.
		values = append(values, value*scale)
	}
	return values
}

func (b *bench) proposals(ctx context.Context) (Table, error) {
	out, err := b.goBenchmarks(ctx, "balance.test", "Proposal")
	large, small := out.samples("Proposal/200", "ns/op", 1e-9), out.samples("Proposal/20", "ns/op", 1e-9)
	if err != nil || min(len(large), len(small)) == 0 {
		return nil, fmt.Errorf("the benchmarks gave no result (%w):\n%s", err, out)
	}
	table := Table{
		plain("A rebalance proposal, 200 brokers and 200,000 partitions, with 20 new brokers", "s", 2, large...),
		ratio("The same, against a tenth of that", 12, large, small),
		plain("The same, the worst broker's distance from the mean bytes", "%", 5, out.samples("Proposal/200", "%-off", 1)...),
		plain("The same, the bytes moved against the lower bound", "x", 1.1, out.samples("Proposal/200", "x-least", 1)...),
	}
	for i := range table {
		table[i].Simulated = "the cluster"
	}
	return table, nil
}

func (b *bench) fleet(ctx context.Context) (Table, error) {
	var ready, operator, roller, beside, alone []float64
	for range b.options.Rounds {
		r, err := fleet.Measure(ctx, b.Kube.Lab)
		if err != nil {
			return nil, err
		}
		b.say("          %+v", r)
		ready = append(ready, r.Ready.Seconds())
		operator, roller = append(operator, r.OperatorMiB), append(roller, r.RollerMiB)
		beside, alone = append(beside, r.ReactionBeside.Seconds()), append(alone, r.Reaction.Seconds())
	}
	table := Table{
		plain("Peak RSS of cluster-operator, 100 clusters", "MiB", 128, operator...),
		plain("Peak RSS of roller, 100 clusters", "MiB", 128, roller...),
		{Measure: "100 clusters Ready", Unit: "s", Value: median(ready), Samples: ready},
		ratio("Reaction with 10 clusters unreachable, against none", 1.2, beside, alone),
	}
	for i := range table {
		table[i].Simulated = "nodes, brokers"
	}
	return table, nil
}
