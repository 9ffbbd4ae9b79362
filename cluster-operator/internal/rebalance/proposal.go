package rebalance

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"

	corev1 "k8s.io/api/core/v1"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/balance"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
)

// The keys of a KafkaRebalance's ConfigMap. All but the first two are Strimzi's.
const (
	KeyMoves   = "moves.json.gz"
	KeySummary = "summary.json"
	keyLoad    = "brokerLoad.json"
	keyPercent = "completedByteMovementPercentage"
	keyMinutes = "estimatedTimeToCompletionInMinutes"
)

const (
	// maxPacked leaves a ConfigMap room for the rest, and maxUnpacked is far more than that can honestly hold.
	maxPacked, maxUnpacked = 800 << 10, 64 << 20
	mebibyte               = 1 << 20
)

// Summary is stored, so a field may be added but never changed.
type Summary struct {
	Brokers []Change `json:"brokers"`
	// Bytes is all that is copied, and Busiest the most of it that one broker sends or receives.
	Bytes   int64 `json:"bytes"`
	Busiest int64 `json:"busiest"`
	// BytesPerSecond is the throttle that the moves would have had when they were proposed.
	BytesPerSecond int64 `json:"bytesPerSecond"`
	Moves          int   `json:"moves"`
	// Incomplete says why another rebalance may find more to do.
	Incomplete string `json:"incomplete,omitempty"`
}

// Change is one broker's.
type Change struct {
	ID     int32        `json:"id"`
	Rack   string       `json:"rack,omitempty"`
	Before balance.Load `json:"before"`
	After  balance.Load `json:"after"`
}

// Proposal is what Propose answers.
type Proposal struct {
	// Refusal says why there is none, which asking again would not change.
	Refusal string
	Summary Summary
	Result  strimzi.OptimizationResult
	Packed  []byte
}

func pack(moves []balance.Move) []byte {
	var packed bytes.Buffer
	writer := gzip.NewWriter(&packed)
	// Neither can fail, for plain values and a buffer.
	_ = json.NewEncoder(writer).Encode(moves)
	_ = writer.Close()
	return packed.Bytes()
}

func unpack(packed []byte) (moves []balance.Move, _ error) {
	if len(packed) == 0 {
		return nil, nil
	}
	reader, err := gzip.NewReader(bytes.NewReader(packed))
	if err == nil {
		err = json.NewDecoder(io.LimitReader(reader, maxUnpacked)).Decode(&moves)
	}
	if err == nil && slices.ContainsFunc(moves, func(m balance.Move) bool { return m.Volume == "" && len(m.To) == 0 }) {
		err = errors.New("one has no target")
	}
	if err != nil {
		return nil, fmt.Errorf("reading the stored moves: %w", err)
	}
	return moves, nil
}

// session stands for a list of moves, so that an approval is for exactly that.
func session(packed []byte) string { return fmt.Sprintf("%.12x", sha256.Sum256(packed)) }

// propose plans, and keeps as many of the moves as can be stored.
func propose(c *balance.Cluster, order Order) Proposal {
	plan, err := balance.Plan(c, order.Request)
	if err != nil {
		return Proposal{Refusal: err.Error()}
	}
	var p Proposal
	if plan.Cramped {
		p.Summary.Incomplete = fmt.Sprintf("some moves were left out, as they could have made a volume more than %d%% full", balance.FullPercent)
	}
	moves := plan.Moves
	slices.SortStableFunc(moves, func(a, b balance.Move) int { return order.BySize * cmp.Compare(a.Bytes, b.Bytes) })
	for p.Packed = pack(moves); len(p.Packed) > maxPacked; p.Packed = pack(moves) {
		moves = moves[:len(moves)*3/4]
		p.Summary.Incomplete = fmt.Sprintf("only %d of %d moves fit into one proposal", len(moves), len(plan.Moves))
	}
	before, after := c.Loads(nil), c.Loads(moves)
	for _, b := range c.Brokers {
		p.Summary.Brokers = append(p.Summary.Brokers, Change{b.ID, b.Rack, before[b.ID], after[b.ID]})
	}
	p.count(moves)
	return p
}

func (p *Proposal) count(moves []balance.Move) {
	sent, received := map[int32]int64{}, map[int32]int64{-1: 0}
	var within int64
	for _, m := range moves {
		p.Summary.Bytes += m.Copied()
		if m.Volume != "" {
			p.Result.NumIntraBrokerReplicaMovements++
			within, received[m.Broker] = within+m.Bytes, received[m.Broker]+m.Bytes
			continue
		}
		if m.To[0] != m.From[0] {
			p.Result.NumLeaderMovements++
		}
		for _, id := range m.Added() {
			p.Result.NumReplicaMovements++
			sent[m.From[0]], received[id] = sent[m.From[0]]+m.Bytes, received[id]+m.Bytes
		}
	}
	p.Summary.Moves, p.Summary.Busiest = len(moves), slices.Max(slices.AppendSeq(slices.Collect(maps.Values(sent)), maps.Values(received)))
	p.Result.DataToMoveMB, p.Result.IntraBrokerDataToMoveMB = (p.Summary.Bytes-within)/mebibyte, within/mebibyte
}

// SummaryOf is the zero value for a ConfigMap that has none.
func SummaryOf(configMap *corev1.ConfigMap) (s Summary) {
	_ = json.Unmarshal([]byte(configMap.Data[KeySummary]), &s)
	return s
}

// Seconds is the least that the throttle lets some part of the bytes take.
func (s Summary) Seconds(left int64) int64 {
	return int64(float64(s.Busiest) * float64(left) / float64(max(s.Bytes, 1)) / float64(max(s.BytesPerSecond, 1)))
}

func (s Summary) percent(left int64) int64 {
	if s.Bytes == 0 {
		return 100
	}
	return int64(100 * float64(s.Bytes-left) / float64(s.Bytes))
}

// data is the ConfigMap's text, with so many bytes still to move.
func (s Summary) data(left int64) map[string]string {
	type figure struct {
		Before int64 `json:"before"`
		After  int64 `json:"after"`
		Diff   int64 `json:"diff"`
	}
	load := map[int32]map[string]figure{}
	for _, b := range s.Brokers {
		of := func(before, after int64) figure { return figure{before, after, after - before} }
		load[b.ID] = map[string]figure{
			"diskUsedMB": of(b.Before.Bytes/mebibyte, b.After.Bytes/mebibyte),
			"replicas":   of(int64(b.Before.Replicas), int64(b.After.Replicas)),
			"leaders":    of(int64(b.Before.Leaders), int64(b.After.Leaders)),
		}
	}
	// Plain values always encode.
	summary, _ := json.Marshal(s)
	loads, _ := json.Marshal(load)
	return map[string]string{
		KeySummary: string(summary), keyLoad: string(loads),
		keyPercent: strconv.FormatInt(s.percent(left), 10), keyMinutes: strconv.FormatInt((s.Seconds(left)+59)/60, 10),
	}
}
