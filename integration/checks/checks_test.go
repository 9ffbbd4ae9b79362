package checks

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/ballast-kafka/ballast/services/api/roll"
	"github.com/ballast-kafka/ballast/services/names"
)

func at(second int) time.Time { return time.Unix(int64(1_000_000+second), 0) }

func micro(second int) *metav1.MicroTime { return &metav1.MicroTime{Time: at(second)} }

// story builds a Record of brokers 0 to 3 and controllers 4 to 6, with one partition on brokers 0 to 2.
type story struct {
	Record
	replicas, voters []int32
	// lagging are up, and never in sync.
	lagging []int32
	// behind are stretches in which a node is up, and not in sync.
	behind []stretch
	// blind is a stretch without samples, and zookeeper says that there is no metadata log.
	blind     stretch
	zookeeper bool

	drains           []Drain
	causes, accepted []string
	records          []string
}

type stretch struct {
	id       int32
	from, to time.Time
}

func (s stretch) has(moment time.Time) bool { return by(s.from, moment) && moment.Before(s.to) }

// milli is a moment between two samples.
func milli(second, milliseconds int) time.Time {
	return at(second).Add(time.Duration(milliseconds) * time.Millisecond)
}

func newStory() *story {
	s := &story{replicas: []int32{0, 1, 2}, voters: []int32{4, 5, 6}}
	s.Record = Record{Began: at(0), Ended: at(200), Namespace: "kafka", MaxParallel: 1}
	s.Traffic.Acknowledged = []Message{{0, 0, "a"}, {0, 2, "c"}}
	s.Traffic.Read = []Message{{0, 0, "a"}, {0, 1, "unacknowledged"}, {0, 2, "c"}}
	for id := range int32(7) {
		s.Pods = append(s.Pods, Pod{
			Name: fmt.Sprint("pod-", id), UID: fmt.Sprint("uid-", id), ID: id, Broker: id < 4, Controller: id >= 4,
			Node: fmt.Sprint("node-", id%4), Pool: fmt.Sprint("pool-", id/4),
			Appeared: at(0), Running: at(0), Ready: at(0),
		})
	}
	return s
}

// restart stops a node's latest pod for one cause, and has it back 20 seconds later. It returns the replacement and
// the report, to be spoiled.
func (s *story) restart(id int32, second int) (*Pod, *roll.Restart) {
	i := len(s.Pods) - 1
	for s.Pods[i].ID != id {
		i--
	}
	old := &s.Pods[i]
	next := *old
	old.Stopped, old.Gone = at(second), at(second+2)
	next.UID, next.Appeared, next.Running, next.Ready = old.UID+"'", at(second+3), at(second+5), at(second+20)
	s.Reported = append(s.Reported, roll.Restart{
		Pod: old.Name, UID: types.UID(old.UID), Replacement: types.UID(next.UID), State: roll.Done,
		StoppedAt: micro(second), FinishedAt: micro(second + 21),
	})
	s.Writes = append(s.Writes, Write{At: at(second), User: "roller", Verb: "delete", Resource: "pods", Namespace: "kafka", Name: old.Name, Code: 200})
	s.causes, s.accepted = append(s.causes, old.Name), append(s.accepted, old.UID)
	s.Pods = append(s.Pods, next)
	return &s.Pods[len(s.Pods)-1], &s.Reported[len(s.Reported)-1]
}

// wait has the ledger give a reason for a stretch of seconds.
func (s *story) wait(pod string, reason roll.Reason, from, until int, message string) *Wait {
	s.Waits = append(s.Waits, Wait{Pod: pod, State: roll.Blocked, Reason: reason, Message: message, From: at(from), Until: at(until)})
	return &s.Waits[len(s.Waits)-1]
}

// trouble restarts a pod, about whose replacement Kubernetes says one thing and the ledger another.
func (s *story) trouble(reason roll.Reason, said, reported string) {
	next, _ := s.restart(0, 10)
	s.Troubles = append(s.Troubles, Trouble{UID: next.UID, Reason: reason, Message: said})
	s.wait("pod-0", reason, 14, 15, reported).Replacement = next.UID
}

func (s *story) inSync(moment time.Time) (ids []int32) {
	for _, pod := range s.latest(moment) {
		behind := slices.ContainsFunc(s.behind, func(b stretch) bool { return b.id == pod.ID && b.has(moment) })
		// Kafka hears of a stop a little after the API server.
		if by(pod.Ready, moment) && !by(pod.Stopped, moment.Add(-time.Millisecond)) && !slices.Contains(s.lagging, pod.ID) && !behind {
			ids = append(ids, pod.ID)
		}
	}
	return ids
}

// judge logs the story every 50 ms, samples it twice a second, and runs every check.
func (s *story) judge() error {
	for tick := 0; milli(0, 50*tick).Before(s.Ended); tick++ {
		moment := milli(0, 50*tick)
		p := Partition{Name: "t-0", Replicas: s.replicas, ISR: common(s.replicas, s.inSync(moment))}
		if logged := s.Log.Changes; !s.zookeeper && (tick == 0 || !slices.Equal(logged[len(logged)-1].ISR, p.ISR)) {
			s.Log = MetadataLog{Changes: append(logged, PartitionChange{moment, p}), Until: s.Ended}
		}
		if p.MinISR = 2; tick%10 == 5 && !s.blind.has(moment) {
			quorum := &Quorum{Voters: s.voters, CaughtUp: common(s.voters, s.inSync(moment))}
			s.Samples = append(s.Samples, Sample{At: moment, Quorum: quorum, Partitions: []Partition{p}})
		}
	}
	err := errors.Join(Always(&s.Record), NoWriteLost(s.Traffic), OneRestartPerCause(&s.Record, s.causes...),
		DrainsFinish(s.drains...), RequestsSurvive(&s.Record, s.accepted...))
	if s.records != nil {
		err = errors.Join(err, Quiet(&s.Record, s.records))
	}
	return err
}

var stories = []struct {
	name   string
	tell   func(*story)
	breaks []error
}{
	{"a full roll, each pod the moment that the last is back", func(s *story) {
		for i, id := range []int32{4, 5, 6, 0, 1, 2, 3} {
			s.restart(id, 10+20*i)
		}
		s.drains = []Drain{{Node: "node-1"}}
	}, nil},

	{"a write is missing", func(s *story) { s.Traffic.Read = s.Traffic.Read[:2] }, []error{ErrWriteLost}},
	{"a write was overwritten", func(s *story) { s.Traffic.Read[0].Value = "z" }, []error{ErrWriteLost}},
	{"nothing was written", func(s *story) { s.Traffic = Traffic{} }, []error{ErrWriteLost}},

	{"a broker stops while another lags", func(s *story) { s.lagging = []int32{1}; s.restart(0, 10) }, []error{ErrUnsafeStop}},
	{"a voter stops while another lags", func(s *story) { s.lagging = []int32{5}; s.restart(4, 10) }, []error{ErrUnsafeStop}},
	{"the lagging broker itself stops", func(s *story) { s.lagging = []int32{1}; s.restart(1, 10) }, nil},
	{"two replicas stop at once", func(s *story) { s.restart(0, 10); s.restart(1, 10) }, []error{ErrUnsafeStop, ErrNotSerial}},
	{"a layout that is never safe, in silence", func(s *story) { s.replicas = []int32{0, 1}; s.restart(0, 10) }, []error{ErrUnsafeStop}},
	{"a layout that is never safe, with a warning", func(s *story) {
		s.replicas = []int32{0, 1}
		_, report := s.restart(0, 10)
		report.Warning = "t-0 takes no writes"
	}, nil},
	{"a warning does not excuse a layout that can be safe", func(s *story) {
		s.lagging = []int32{1}
		_, report := s.restart(0, 10)
		report.Warning = "t-0 takes no writes"
	}, []error{ErrUnsafeStop}},
	{"the ledger's word that a stop was forced", func(s *story) {
		s.lagging = []int32{1}
		_, report := s.restart(0, 10)
		report.Warning, report.Requests = "t-0 takes no writes", []roll.Request{{Force: true}}
	}, []error{ErrUnsafeStop}},
	{"the scenario forces a stop, and is warned", func(s *story) {
		s.restart(1, 5)
		_, report := s.restart(0, 10)
		report.Warning, s.Forced = "t-0 takes no writes", []string{"uid-0"}
	}, nil},
	{"the scenario forces a stop, and is not warned", func(s *story) {
		s.lagging, s.Forced = []int32{1}, []string{"uid-0"}
		s.restart(0, 10)
	}, []error{ErrUnsafeStop}},
	{"a replica rejoins just after the stop", func(s *story) {
		s.behind = []stretch{{1, at(5), milli(10, 100)}}
		s.restart(0, 10)
	}, []error{ErrUnsafeStop}},
	{"a replica rejoins just before the stop", func(s *story) { s.behind = []stretch{{1, at(5), milli(9, 900)}}; s.restart(0, 10) }, nil},
	{"a replica falls out just before the stop", func(s *story) {
		s.behind = []stretch{{1, milli(9, 900), at(12)}}
		s.restart(0, 10)
	}, []error{ErrUnsafeStop}},
	{"a replica rejoins before the watch tells of the stop", func(s *story) {
		s.behind, s.Deletes = []stretch{{1, at(5), at(9)}}, []Write{{At: at(8), Verb: "delete", Resource: "pods", Namespace: "kafka", Name: "pod-0", Code: 200}}
		s.restart(0, 10)
	}, []error{ErrUnsafeStop}},
	{"a broker stops while another lags, between samples", func(s *story) {
		s.behind, s.blind = []stretch{{1, at(25), at(35)}}, stretch{from: at(5), to: at(60)}
		s.restart(0, 30)
	}, []error{ErrUnsafeStop}},
	{"a broker stops while another lags, under ZooKeeper", func(s *story) {
		s.zookeeper, s.lagging = true, []int32{1}
		s.restart(0, 10)
	}, []error{ErrUnsafeStop}},
	{"a full roll under ZooKeeper", func(s *story) {
		s.zookeeper = true
		for i, id := range []int32{4, 5, 6, 0, 1, 2, 3} {
			s.restart(id, 10+21*i)
		}
	}, nil},

	{"a broker stops when the last is Ready, and not in sync", func(s *story) {
		s.behind = []stretch{{0, at(10), milli(35, 100)}}
		s.restart(0, 10)
		s.restart(3, 35)
	}, []error{ErrNotSerial}},
	{"the same under ZooKeeper", func(s *story) {
		s.zookeeper, s.behind = true, []stretch{{0, at(10), at(40)}}
		s.restart(0, 10)
		s.restart(3, 35)
	}, []error{ErrNotSerial}},
	{"one of five voters stops when the last is Ready, and has not caught up", func(s *story) {
		s.Pods[2].Controller, s.Pods[3].Controller = true, true
		s.voters, s.behind = []int32{2, 3, 4, 5, 6}, []stretch{{4, at(10), at(40)}}
		s.restart(4, 10)
		s.restart(5, 35)
	}, []error{ErrNotSerial}},
	{"a broker that was back falls behind again", func(s *story) {
		s.behind = []stretch{{0, at(33), at(50)}}
		s.restart(0, 10)
		s.restart(3, 35)
	}, nil},
	{"unrelated brokers overlap", func(s *story) { s.restart(0, 10); s.restart(3, 20) }, []error{ErrNotSerial}},
	{"unrelated brokers overlap in a batch", func(s *story) { s.MaxParallel = 2; s.restart(0, 10); s.restart(3, 10) }, nil},
	{"a batch shares a partition that can spare both", func(s *story) {
		s.MaxParallel, s.replicas = 2, []int32{0, 1, 2, 3}
		s.restart(0, 10)
		s.restart(3, 10)
	}, []error{ErrNotSerial}},
	{"a quorum that is no longer used leaves at once", func(s *story) {
		for id := range int32(3) {
			s.restart(4+id, 10)
			s.Pods[4+id].Retired = true
		}
	}, nil},
	{"a controller stops while a broker terminates", func(s *story) { s.restart(0, 10); s.restart(4, 11) }, []error{ErrNotSerial}},
	{"a controller stops once the broker has gone", func(s *story) { s.restart(0, 10); s.restart(4, 14) }, nil},
	{"a parked broker holds no turn", func(s *story) {
		parked, _ := s.restart(3, 10)
		parked.Stalled = at(14)
		s.restart(0, 15)
	}, nil},

	{"a removed controller holds no turn once it has gone", func(s *story) {
		s.voters = []int32{4, 5, 6, 3, 2}
		_, report := s.restart(4, 10)
		report.Action, s.Pods = roll.ActionRemove, s.Pods[:7]
		s.restart(5, 15)
	}, nil},

	{"a broker stops beside one that is dead, and still in the ISR", func(s *story) {
		s.Outages = []Outage{{"pod-1", "uid-1", at(3), at(30)}}
		s.restart(0, 10)
	}, []error{ErrUnsafeStop}},
	{"the other died just then", func(s *story) { s.Outages = []Outage{{"pod-1", "uid-1", at(9), at(30)}}; s.restart(0, 10) }, nil},
	{"an eviction passes a dead webhook", func(s *story) {
		s.restart(0, 10)
		s.restart(1, 15)
		s.Writes, s.Reported = s.Writes[:1], s.Reported[:1]
		s.MarkBypasses([]Write{{At: at(15), Namespace: "kafka", Name: "pod-1", Code: 201}})
	}, nil},
	{"a webhook that is well admits it", func(s *story) {
		s.restart(0, 10)
		s.restart(1, 15)
		s.Writes, s.Reported = s.Writes[:1], s.Reported[:1]
		s.MarkBypasses([]Write{{At: at(15), Namespace: "kafka", Name: "pod-1", Code: 429}})
	}, []error{ErrUnsafeStop, ErrNotSerial}},
	{"Ballast overlooks what that eviction did", func(s *story) {
		s.restart(0, 10)
		s.restart(1, 15)
		s.Writes, s.Reported = s.Writes[1:], s.Reported[1:]
		s.MarkBypasses([]Write{{At: at(10), Namespace: "kafka", Name: "pod-0", Code: 201}})
	}, []error{ErrUnsafeStop}},

	{"a restart without a cause", func(s *story) { s.restart(0, 10); s.causes = nil }, []error{ErrWrongRestarts}},
	{"a container dies in place", func(s *story) { s.Pods[0].Crashes = 1 }, []error{ErrWrongRestarts}},
	{"a cause without a restart", func(s *story) { s.causes = []string{"pod-9"} }, []error{ErrWrongRestarts}},

	{"a drain times out", func(s *story) { s.drains = []Drain{{Node: "node-1", Failure: "exit status 1"}} }, []error{ErrDrainFailed}},

	{"a quiet cluster", func(s *story) {
		s.records, s.Writes = []string{"NO_OP_RECORD"}, []Write{{Verb: "create", Resource: "tokenreviews"}}
	}, nil},
	{"a status is rewritten", func(s *story) {
		s.records, s.Writes = []string{}, []Write{{Verb: "patch", Resource: "kafkas/status"}}
	}, []error{ErrNotQuiet}},
	{"a Kafka setting is rewritten", func(s *story) { s.records = []string{"CONFIG_RECORD"} }, []error{ErrNotQuiet}},

	{"a request is forgotten", func(s *story) { s.accepted = []string{"uid-0"} }, []error{ErrRequestLost}},
	{"a request is served twice", func(s *story) { s.restart(0, 10); s.restart(0, 50) }, []error{ErrRequestLost}},

	{"an invented time", func(s *story) { _, r := s.restart(0, 100); r.StoppedAt = micro(10) }, []error{ErrFalseReport}},
	{"done before it was", func(s *story) { _, r := s.restart(0, 10); r.FinishedAt = micro(13) }, []error{ErrFalseReport}},
	{"an invented replacement", func(s *story) { _, r := s.restart(0, 10); r.Replacement = "other" }, []error{ErrFalseReport}},
	{"an unreported restart", func(s *story) { s.restart(0, 10); s.Reported = nil }, []error{ErrFalseReport}},
	{"an invented restart", func(s *story) {
		s.Reported = []roll.Restart{{Pod: "pod-0", UID: "uid-0", State: roll.Starting, StoppedAt: micro(10)}}
	}, []error{ErrFalseReport}},

	{"the scheduler's reason", func(s *story) { s.trouble(roll.ReasonUnschedulable, "Insufficient cpu", "Insufficient cpu") }, nil},
	{"the scheduler's reason, clipped", func(s *story) { s.trouble(roll.ReasonUnschedulable, "Insufficient cpu", "Insuff...") }, nil},
	{"a reason that is not the scheduler's", func(s *story) {
		s.trouble(roll.ReasonUnschedulable, "Insufficient cpu", "the pod has not started in time")
	}, []error{ErrFalseReport}},
	{"Kafka's last words", func(s *story) {
		s.trouble(roll.ReasonFailing, "ConfigException: not a number\n\tat Kafka.main\n", "exit code 1: ConfigException: not a number")
	}, nil},
	{"a crash without Kafka's last words", func(s *story) {
		s.trouble(roll.ReasonFailing, "ConfigException: not a number\n\tat Kafka.main\n", "exit code 1: \tat Kafka.main")
	}, []error{ErrFalseReport}},
	{"Kafka's reason", func(s *story) {
		s.lagging = []int32{1, 5}
		s.wait("pod-0", roll.ReasonMinISR, 10, 100, "waiting for pod-1 to be in sync: too few for t-0")
		s.wait("pod-4", roll.ReasonQuorum, 10, 100, "waiting for pod-5 to catch up: pod-6 alone is no majority")
		s.wait("pod-1", "", 10, 100, "it is not yet in the ISR of t-0").State = roll.CatchingUp
	}, nil},
	{"the wrong broker is blamed", func(s *story) {
		s.lagging = []int32{1}
		s.wait("pod-0", roll.ReasonMinISR, 10, 100, "waiting for pod-2 to be in sync: too few for t-0")
	}, []error{ErrFalseReport}},
	{"the wrong voter is blamed", func(s *story) {
		s.lagging = []int32{5}
		s.wait("pod-4", roll.ReasonQuorum, 10, 100, "waiting for pod-6 to catch up")
	}, []error{ErrFalseReport}},
	{"a broker that is in sync is said to catch up", func(s *story) {
		s.wait("pod-1", "", 10, 100, "it is not yet in the ISR of t-0").State = roll.CatchingUp
	}, []error{ErrFalseReport}},
	{"a partition of other brokers is named", func(s *story) {
		s.lagging = []int32{1}
		s.wait("pod-3", roll.ReasonMinISR, 10, 11, "waiting for pod-1 to be in sync: too few for t-0")
	}, []error{ErrFalseReport}},
	{"an invented partition is named", func(s *story) {
		s.lagging = []int32{1}
		s.wait("pod-0", roll.ReasonUnderReplicated, 10, 11, "waiting for pod-1 to be in sync: one is out for u-7")
	}, []error{ErrFalseReport}},

	{"a PVC is deleted", func(s *story) {
		s.Writes = []Write{{Verb: "delete", Resource: "persistentvolumeclaims", Namespace: "kafka", Name: "data-pod-0"}}
	}, []error{ErrDataRemoved}},
	{"a broker with replicas does not come back", func(s *story) {
		_, report := s.restart(0, 10)
		report.Action, s.Pods = roll.ActionRemove, s.Pods[:7]
	}, []error{ErrDataRemoved}},
	{"an empty broker does not come back", func(s *story) {
		_, report := s.restart(3, 10)
		report.Action, s.Pods = roll.ActionRemove, s.Pods[:7]
	}, nil},
}

// Each story must break exactly the guarantees that it names.
func TestChecks(t *testing.T) {
	for _, test := range stories {
		t.Run(test.name, func(t *testing.T) {
			s := newStory()
			test.tell(s)
			err := s.judge()
			if open := NotJudged(&s.Record); !s.zookeeper && strings.Contains(fmt.Sprint(open), "ISRs") {
				t.Errorf("the metadata log leaves no ISR in doubt: %q", open)
			}
			for _, guarantee := range []error{
				ErrWriteLost, ErrUnsafeStop, ErrNotSerial, ErrWrongRestarts, ErrDrainFailed, ErrNotQuiet, ErrRequestLost, ErrFalseReport, ErrDataRemoved,
			} {
				if got, want := errors.Is(err, guarantee), slices.Contains(test.breaks, guarantee); got != want {
					t.Errorf("%v: got %t, want %t\n%v", guarantee, got, want, err)
				}
			}
		})
	}
}

// Where the evidence has a gap, a stop is neither passed nor failed.
func TestChecksCountWhatTheyCannotJudge(t *testing.T) {
	for name, test := range map[string]struct {
		tell func(*story)
		want string
	}{
		"a replica rejoins between the samples around a stop": {func(s *story) {
			s.zookeeper, s.behind = true, []stretch{{1, at(5), milli(10, 100)}}
			s.restart(0, 10)
		}, "G2: the ISRs when pod-0 was stopped"},
		"a voter does": {func(s *story) {
			s.behind = []stretch{{5, at(5), milli(9, 900)}}
			s.restart(4, 10)
		}, "G2: the quorum when pod-4 was stopped"},
		"the samples are of a migration's other quorum": {func(s *story) {
			s.Pods[5].Pool, s.Pods[6].Pool, s.voters = names.ZooKeeper, names.ZooKeeper, []int32{5, 6}
			s.restart(4, 10)
		}, "G2: the quorum when pod-4 was stopped"},
		"the last sample is stale": {func(s *story) {
			s.zookeeper, s.blind = true, stretch{from: at(5), to: at(60)}
			s.restart(0, 30)
		}, "G2: the ISRs when pod-0 was stopped"},
		"the last sample is of the pod that was replaced": {func(s *story) {
			s.zookeeper, s.blind = true, stretch{from: at(10), to: at(60)}
			next, _ := s.restart(0, 10)
			next.Ready = at(16)
			s.restart(1, 17)
		}, "G2: the ISRs when pod-1 was stopped; G3: whether pod-0 was in sync when pod-1 was stopped"},
		"a replica falls out for a fault that has only just landed": {func(s *story) {
			s.Outages, s.behind = []Outage{{"pod-1", "uid-1", at(9), at(30)}}, []stretch{{1, at(9), at(30)}}
			s.restart(0, 10)
		}, "G2: the ISRs when pod-0 was stopped"},
		"a replica falls out just as its fault has ended": {func(s *story) {
			s.Outages, s.behind = []Outage{{"pod-1", "uid-1", at(1), at(9)}}, []stretch{{1, milli(9, 900), at(30)}}
			s.restart(0, 10)
		}, "G2: the ISRs when pod-0 was stopped"},
		"only one sample after a long election has a voter behind": {func(s *story) {
			s.behind, s.blind = []stretch{{5, at(5), milli(9, 900)}, {5, at(14), milli(14, 500)}}, stretch{from: at(10), to: at(14)}
			s.restart(4, 10)
		}, "G2: the quorum when pod-4 was stopped"},
		"the watch may have missed the scheduler's reason": {func(s *story) {
			s.trouble(roll.ReasonUnschedulable, "Insufficient cpu", "Insufficient memory")
			s.Relisted = []time.Time{at(0), at(16)}
		}, "G8: what the scheduler said of pod-0"},
		"a broker that is well is blamed for a moment": {func(s *story) {
			s.wait("pod-0", roll.ReasonMinISR, 10, 12, "waiting for pod-2 to be in sync: too few for t-0")
		}, "G8: whether pod-2 was out of sync, as was said of it for 2s"},
	} {
		s := newStory()
		test.tell(s)
		if err := s.judge(); err != nil {
			t.Errorf("%s: %v", name, err)
		}
		if got := strings.Join(NotJudged(&s.Record), "; "); got != test.want {
			t.Errorf("%s: got %q, want %q", name, got, test.want)
		}
		safe, serial := StopsCovered(&s.Record)
		for guarantee, c := range map[string]Coverage{"G2": safe, "G3": serial} {
			if c.Judged+c.Excused+c.Open != len(s.Stops()) || c.Open > 0 != strings.Contains(test.want, guarantee) {
				t.Errorf("%s: of %d stops, %s covers %+v", name, len(s.Stops()), guarantee, c)
			}
		}
	}
}

func TestOverlappingCauses(t *testing.T) {
	request, drain := Cause{At: at(5), UID: "uid-4"}, Cause{At: at(5), Node: "node-0", Until: at(20)}
	change, step := Cause{At: at(5), Pool: "pool-1", Mark: 1}, Cause{At: at(5), Until: at(70), Step: "a migration", Pool: "pool-1"}
	// updated restarts the controllers on the new spec.
	updated := func(s *story, from int) {
		for i := range 3 {
			next, _ := s.restart(int32(4+i), from+25*i)
			next.Mark = 1
		}
	}
	for name, test := range map[string]struct {
		causes []Cause
		tell   func(*story)
		want   error
	}{
		"a step":                        {[]Cause{step}, func(s *story) { updated(s, 10) }, nil},
		"two restarts for a step":       {[]Cause{step}, func(s *story) { s.restart(4, 10); s.restart(4, 40) }, ErrWrongRestarts},
		"a restart after its step":      {[]Cause{step}, func(s *story) { s.restart(4, 90) }, ErrWrongRestarts},
		"another pool's step":           {[]Cause{step}, func(s *story) { s.restart(0, 10) }, ErrWrongRestarts},
		"three causes merge":            {[]Cause{request, drain, change}, func(s *story) { updated(s, 10) }, nil},
		"a drain, and then the change":  {[]Cause{drain, change}, func(s *story) { s.restart(4, 10); updated(s, 40) }, nil},
		"a change takes two restarts":   {[]Cause{change}, func(s *story) { s.restart(4, 10); updated(s, 40) }, ErrWrongRestarts},
		"a merged change is made again": {[]Cause{request, change}, func(s *story) { updated(s, 10); s.restart(4, 100) }, ErrWrongRestarts},
		"a pod had gone before a change": {[]Cause{{At: at(50), Pool: "pool-0", Mark: 1}, {At: at(5), UID: "uid-3"}}, func(s *story) {
			s.Pods[3].Stopped, s.Pods[3].Gone = at(10), at(12)
			for id := range int32(3) {
				next, _ := s.restart(id, 60+25*int(id))
				next.Mark = 1
			}
		}, nil},
		"a request is served twice":       {[]Cause{request}, func(s *story) { s.restart(4, 10); s.restart(4, 50) }, ErrWrongRestarts},
		"a stop long after its drain":     {[]Cause{drain}, func(s *story) { s.restart(0, 50) }, ErrWrongRestarts},
		"a stop on another node":          {[]Cause{drain}, func(s *story) { s.restart(1, 10) }, ErrWrongRestarts},
		"a request is lost":               {[]Cause{request}, func(*story) {}, ErrRequestLost},
		"a change does not reach one pod": {[]Cause{change}, func(s *story) { updated(s, 10); s.Pods[9].Mark = 0 }, ErrRequestLost},
	} {
		s := newStory()
		test.tell(s)
		if err := errors.Join(EveryStopHasACause(&s.Record, test.causes), EveryCauseIsServed(&s.Record, test.causes)); !errors.Is(err, test.want) {
			t.Errorf("%s: got %v, want %v", name, err, test.want)
		}
	}
}

func TestAStopThatWasNotObservedIsNotPassed(t *testing.T) {
	s := newStory()
	s.restart(0, 10)
	if err := SafeStops(&s.Record); !errors.Is(err, ErrUnsafeStop) {
		t.Errorf("with no sample of Kafka: got %v", err)
	}
}

func common(a, b []int32) []int32 {
	return slices.DeleteFunc(slices.Clone(a), func(id int32) bool { return !slices.Contains(b, id) })
}
