package eviction

import (
	"fmt"
	"net/http"
	"strconv"

	"github.com/prometheus/client_golang/prometheus"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/metrics"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	rollerv1 "github.com/ballast-kafka/ballast/proto/ballast/roller/v1"
)

// Reasons for a 429, besides those that the roller gives.
const (
	reasonQueued            = "Queued"
	reasonRollerUnreachable = "RollerUnreachable"
	reasonRollerRefused     = "RollerRefused"
	reasonAPIServer         = "APIServerError"
)

var (
	answers = prometheus.NewCounterVec(prometheus.CounterOpts{
		Name: "ballast_eviction_answers_total",
		Help: "Answers to evictions, by HTTP status (200 admits) and reason. Namespace and cluster are empty for other pods.",
	}, []string{"namespace", "cluster", "code", "reason"})
	answerSeconds = prometheus.NewHistogramVec(prometheus.HistogramOpts{
		Name:    "ballast_eviction_answer_duration_seconds",
		Help:    "How long the API server waited for an answer to an eviction.",
		Buckets: []float64{.01, .1, .25, .5, 1, 2, 3, 5, 8},
	}, []string{"code"})
)

func init() { metrics.Registry.MustRegister(answers, answerSeconds) }

// answer is only ever 200, 404 or 429: drainers give up on any other status.
type answer struct {
	code   int
	reason string
	// message is the error of a refusal, or the warning of an admission.
	message string
}

func admit(why verdict, warning string) answer { return answer{http.StatusOK, string(why), warning} }

func notFound(why verdict, pod string) answer {
	return answer{http.StatusNotFound, string(why), fmt.Sprintf("the pod %s that was to be evicted is gone", pod)}
}

func retryLater(pod, reason, detail string) answer {
	return answer{http.StatusTooManyRequests, reason, fmt.Sprintf("%s cannot leave yet (%s): %s", pod, reason, detail)}
}

// waiting words the state of a restart whose pod has not begun to stop.
func waiting(pod string, restart *rollerv1.Restart) answer {
	if restart.GetReason() == "" {
		return retryLater(pod, reasonQueued, "the roller has accepted the request and has not stopped the pod yet")
	}
	return retryLater(pod, restart.GetReason(), restart.GetMessage())
}

// forecast words what the plan says about one pod.
func forecast(pod string, plan *rollerv1.PlanRollResponse) string {
	for _, step := range plan.GetSteps() {
		if step.GetPod() != pod {
			continue
		}
		text := pod + " would be stopped now"
		switch {
		case step.GetWave() == 0:
			text = fmt.Sprintf("%s would wait (%s): %s", pod, step.GetReason(), step.GetMessage())
		case step.GetWave() > 1:
			text = pod + " would be stopped after the restarts that are ahead of it"
		}
		if step.GetWarning() != "" {
			text += "; " + step.GetWarning()
		}
		return text
	}
	return pod + " is already being restarted"
}

func (a answer) count(namespace, cluster string, seconds float64) {
	if cluster == "" {
		namespace = "" // Other people's namespaces come and go without bound.
	}
	code := strconv.Itoa(a.code)
	answers.WithLabelValues(namespace, cluster, code, a.reason).Inc()
	answerSeconds.WithLabelValues(code).Observe(seconds)
}

func (a answer) response() admission.Response {
	if a.code == http.StatusOK {
		if a.message == "" {
			return admission.Allowed("")
		}
		return admission.Allowed("").WithWarnings(a.message)
	}
	// No Retry-After: client-go would then retry by itself, and the user would not see the reason.
	response := admission.Denied(a.message)
	response.Result.Code, response.Result.Reason = http.StatusTooManyRequests, metav1.StatusReasonTooManyRequests
	if a.code == http.StatusNotFound {
		response.Result.Code, response.Result.Reason = http.StatusNotFound, metav1.StatusReasonNotFound
	}
	return response
}
