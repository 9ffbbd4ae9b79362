//go:build mutants

package sim

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// mutants each take one safety rule out of the real source.
var mutants = []struct{ rule, file, old, mutated string }{
	{"min ISR", "kafkagate/rules.go", "case inSync < t.MinISR:", "case false:"},
	{"no other replica out", "kafkagate/rules.go", "case len(out) > 0 && g.Policy.Availability != policy.MinISR:", "case false:"},
	{"a disputed ISR counts against the pod", "kafkagate/rules.go", " && !slices.Contains(t.Disputed, p.ID)", ""},
	{"an ISR member must answer", "kafkagate/health.go", " && answered(g.look.Brokers, id) && g.following(id)", " && g.following(id)"},
	{"a terminating pod is down", "plan/roster.go", "p.terminating() || r.leaving[p.UID]", "r.leaving[p.UID]"},
	{"majority", "kafkagate/rules.go", "len(up) < q.Majority()", "false"},
	{"a voter must answer", "kafkagate/quorum.go", " && answered(g.look.Controllers, id) &&", " &&"},
	{"a voter must be caught up", "kafkagate/quorum.go", "q.CaughtUp, id)", "q.Voters, id)"},
	{"a broker needs both quorums", "kafkagate/quorum.go", "p.Is(Broker) && !q.idle", "p.Is(Broker) && q.role == Controller"},
	{"each voter is judged in its own quorum", "kafkagate/quorum.go", "if p.Is(q.role) {\n\t\t\treturn q.seen", "if p.Is(Voter) {\n\t\t\treturn q.seen"},
	{"strict availability", "kafkagate/rules.go", "if g.Policy.Availability == policy.Strict {", "if false {"},
	{"last copy", "kafkagate/data.go", "if len(only) > 0 {", "if false {"},
	{"unseen Kafka", "kafkagate/rules.go", "	return plan.FirstOf(\n", "	if g.leaderless(p) != nil {\n return data()\n }\n return plan.FirstOf(\n"},
	{"hidden topics", "kafkagate/rules.go", "return g.hiddenRule(p)", "return plan.Verdict{}"},
	{"a refused list of logs", "kafkagate/hidden.go", "case g.look.Audit.Unfiltered:", "case g.look.Audit.Unfiltered || logs.Denied:"},
	{"a hidden last copy", "kafkagate/data.go", "return g.hiddenOn(p, true)", "return plan.Verdict{}"},
	{"a broker with a hidden topic is not back", "kafkagate/health.go", "g.hiddenOn(p, false); v.Blocks()", "g.hiddenOn(p, false); false"},
	{"log recovery", "kafkagate/rules.go", "case g.recovering(p):", "case false:"},
	{"turns in a rollout", "plan/turn.go", "if len(ahead) == 0 {", "if true {"},
	{"turns in a drain", "plan/turn.go", "v.Blocks() || d.State(p).Phase == NotRunning {", "true {"},
	{"a batch shares no partition", "kafkagate/gate.go", "byID[id]; other != nil {", "byID[id]; false {"},
	{"a node starts only when all can leave", "plan/drain.go", "hold = d.allCanLeave(s)", ""},
	{"one order of nodes for all clusters", "plan/drain.go", "before = common", "_ = common"},
	{"brokers leave first", "plan/drain.go", "if d.gate.Place(c.pod).LeavesFirst {\n\t\treturn Verdict", "if true {\n\t\treturn Verdict"},
	{"a controller that the quorum needs waits for its broker's eviction", "plan/drain.go", "case !asked && d.wouldStrand(s, c):", "case false:"},
	{"a failed revision spreads no further", "plan/rollout.go", "case !d.Established || d.State(p).Broken ||", "case true ||"},
	{"an orphan is not stopped", "plan/plan.go", "case c.pod.Orphaned:", "case false:"},
	{"loop breaker", "plan/rollout.go", "if r == nil || q.Key", "if true || q.Key"},
	{"the fence", "executor/executor.go", "w.Fence(ctx, r.Pod, r.UID, book.ResourceVersion)", "true, error(nil)"},
	{"a snapshot's shelf life", "executor/executor.go", "shelfLife = 10 * time.Second", "shelfLife = time.Hour"},
	{"record before deleting", "executor/executor.go", "w.Save(ctx, book); err != nil {", "w.Save(ctx, book); false {"},
}

func TestRemovingAnyRuleIsCaught(t *testing.T) {
	for _, m := range mutants {
		t.Run(m.rule, func(t *testing.T) {
			original, err := filepath.Abs(filepath.Join("..", m.file))
			if err != nil {
				t.Fatal(err)
			}
			source, err := os.ReadFile(original)
			if err != nil {
				t.Fatal(err)
			}
			if n := strings.Count(string(source), m.old); n != 1 {
				t.Fatalf("%s has %q %d times; bring the mutant up to date", m.file, m.old, n)
			}
			mutated := write(t, "mutated.go", []byte(strings.Replace(string(source), m.old, m.mutated, 1)))
			overlay, err := json.Marshal(map[string]map[string]string{"Replace": {original: mutated}})
			if err != nil {
				t.Fatal(err)
			}
			output, _ := exec.CommandContext(t.Context(), "go", "test", "-overlay", write(t, "overlay.json", overlay),
				"-vet=off", "-timeout", "30m", "-run", "TestHistories", ".", "-histories", "10000").CombinedOutput()
			caught := regexp.MustCompile(`(G\d: .*)\n\s*Run it again with (-seed \d+)`).FindSubmatch(output)
			if caught == nil {
				t.Fatalf("the simulation found no breach:\n%.2000s", output)
			}
			t.Logf("%s: %.120s", caught[2], caught[1])
		})
	}
}

func write(t *testing.T, name string, content []byte) string {
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, content, 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}
