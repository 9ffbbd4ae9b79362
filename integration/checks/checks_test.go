package checks

import (
	"errors"
	"fmt"
	"slices"
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/ballast-kafka/ballast/services/api/roll"
)

func at(second int) time.Time { return time.Unix(int64(1_000_000+second), 0) }

func micro(second int) *metav1.MicroTime { return &metav1.MicroTime{Time: at(second)} }

// story builds a Record of brokers 0 to 3 and controllers 4 to 6, with one partition on brokers 0 to 2.
type story struct {
	Record
	replicas, voters []int32
	// lagging are up, and never in sync.
	lagging []int32

	drains           []Drain
	causes, accepted []string
	records          []string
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

// judge samples the story twice a second, and runs every check.
func (s *story) judge() error {
	for moment := at(0).Add(time.Millisecond); moment.Before(s.Ended); moment = moment.Add(500 * time.Millisecond) {
		var inSync []int32
		for _, pod := range s.latest(moment) {
			if by(pod.Ready, moment) && !by(pod.Stopped, moment) && !slices.Contains(s.lagging, pod.ID) {
				inSync = append(inSync, pod.ID)
			}
		}
		s.Samples = append(s.Samples, Sample{
			At: moment, Quorum: &Quorum{Voters: s.voters, CaughtUp: common(s.voters, inSync)},
			Partitions: []Partition{{Name: "t-0", Replicas: s.replicas, ISR: common(s.replicas, inSync), MinISR: 2}},
		})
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
	{"force with a warning does", func(s *story) {
		s.lagging = []int32{1}
		_, report := s.restart(0, 10)
		report.Warning, report.Requests = "t-0 takes no writes", []roll.Request{{Force: true}}
	}, nil},

	{"unrelated brokers overlap", func(s *story) { s.restart(0, 10); s.restart(3, 20) }, []error{ErrNotSerial}},
	{"unrelated brokers overlap in a batch", func(s *story) { s.MaxParallel = 2; s.restart(0, 10); s.restart(3, 10) }, nil},
	{"a batch shares a partition that can spare both", func(s *story) {
		s.MaxParallel, s.replicas = 2, []int32{0, 1, 2, 3}
		s.restart(0, 10)
		s.restart(3, 10)
	}, []error{ErrNotSerial}},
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

	{"a claim is deleted", func(s *story) {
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

func TestOverlappingCauses(t *testing.T) {
	request, drain := Cause{At: at(5), UID: "uid-4"}, Cause{At: at(5), Node: "node-0", Until: at(20)}
	change := Cause{At: at(5), Pool: "pool-1", Mark: 1}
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
		"three causes merge":              {[]Cause{request, drain, change}, func(s *story) { updated(s, 10) }, nil},
		"a drain, and then the change":    {[]Cause{drain, change}, func(s *story) { s.restart(4, 10); updated(s, 40) }, nil},
		"a change takes two restarts":     {[]Cause{change}, func(s *story) { s.restart(4, 10); updated(s, 40) }, ErrWrongRestarts},
		"a merged change is made again":   {[]Cause{request, change}, func(s *story) { updated(s, 10); s.restart(4, 100) }, ErrWrongRestarts},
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
