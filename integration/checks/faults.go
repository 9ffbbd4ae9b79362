package checks

import (
	"slices"
	"time"
)

const (
	// unnoticed is how old a fault may be and still have landed between the roller's look and its delete.
	unnoticed = 5 * time.Second
	// aftermath is how long Kubernetes may go on showing a fault that has ended.
	aftermath = 30 * time.Second
)

// Outage is a stretch throughout which a fault kept a pod from serving.
type Outage struct {
	Pod, UID string
	From, To time.Time
}

// MarkBypasses finds the stops that evictions made past a webhook that could not be reached, and counts them. G2 and G3
// do not cover those, though they still count as down when Ballast's own stops are judged.
func (r *Record) MarkBypasses(failedOpen []Write) (count int) {
	for i := range r.Pods {
		pod := &r.Pods[i]
		causes := func(w Write) bool {
			return w.At.After(pod.Stopped.Add(-reportSlack)) && w.At.Before(pod.Stopped.Add(time.Second))
		}
		ballast := slices.ContainsFunc(r.Writes, func(w Write) bool { return w.deletes(r.Namespace, pod.Name) && causes(w) })
		pod.Bypassed = !ballast && slices.ContainsFunc(failedOpen, func(w Write) bool {
			return w.Namespace == r.Namespace && w.Name == pod.Name && w.Code < 300 && causes(w)
		})
		if pod.Bypassed {
			count++
		}
	}
	return count
}

func (w Write) deletes(namespace, pod string) bool {
	return w.Verb == "delete" && w.Resource == "pods" && w.Namespace == namespace && w.Name == pod && w.Code < 300
}

// struck reports whether a fault had kept a pod from serving for at least some time.
func (r *Record) struck(pod Pod, at time.Time, since time.Duration) bool {
	return slices.ContainsFunc(r.Outages, func(o Outage) bool { return o.UID == pod.UID && at.After(o.From.Add(since)) && at.Before(o.To) })
}

// disturbed reports whether a fault kept a pod of this name from serving at any time in a stretch, its aftermath included.
func (r *Record) disturbed(name string, from, to time.Time) bool {
	return slices.ContainsFunc(r.Outages, func(o Outage) bool { return o.Pod == name && to.After(o.From) && from.Before(o.To.Add(aftermath)) })
}

// judged reports whether a stop was Ballast's, and of a pod that served.
func (r *Record) judged(stop Pod) bool {
	return by(stop.Running, stop.Stopped) && !stop.Idle && !stop.Bypassed && !stop.Retired && !r.struck(stop, stop.Stopped, 0)
}

// excused reports whether a pod is down for another reason than a restart of Ballast's that is taking its course.
func (r *Record) excused(down Pod, at time.Time) bool {
	var lastStop Pod
	for _, pod := range r.Stops() {
		if pod.Name == down.Name && by(pod.Stopped, at) {
			lastStop = pod
		}
	}
	removed := by(down.Gone, at) && !slices.ContainsFunc(r.Pods, func(p Pod) bool { return p.Name == down.Name && p.Appeared.After(down.Appeared) })
	return removed || lastStop.Bypassed || r.disturbed(down.Name, at, at)
}
