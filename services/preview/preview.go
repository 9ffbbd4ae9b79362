// Package preview is how kubectl ballast asks the operator what an apply would do.
//
// The question is a server dry run of a resource that has Annotation, so it needs no RBAC beyond that of the apply. The
// operator's webhook answers by denying the dry run, with the effects as the causes of the denial.
package preview

import (
	"errors"
	"fmt"
	"net/http"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// Annotation marks the question. Its value is a JSON list: on a Kafka, of the pools that are applied with it.
const Annotation = "ballast.io/preview"

const reason metav1.StatusReason = "BallastPreview"

// Action is a kind of effect.
type Action string

// The kinds. Refuse says that the resource would not be carried out, and Unknown that the operator cannot tell.
const (
	Refuse        Action = "refuse"
	Unknown       Action = "unknown"
	DeleteRecords Action = "delete-records"
	Remove        Action = "remove"
	Restart       Action = "restart"
	Create        Action = "create"
	Change        Action = "change"
	Warn          Action = "warn"
)

// Effect is one thing that an apply would lead to.
type Effect struct {
	Action  Action `json:"action"`
	Subject string `json:"subject"`
	Detail  string `json:"detail,omitempty"`
}

// Effects are all of them, for one resource or one cluster.
type Effects []Effect

// Add appends one.
func (e *Effects) Add(action Action, subject, format string, args ...any) {
	*e = append(*e, Effect{action, subject, fmt.Sprintf(format, args...)})
}

// Status is the answer as the webhook gives it.
func (e Effects) Status() *metav1.Status {
	status := &metav1.Status{
		Code: http.StatusBadRequest, Reason: reason, Details: &metav1.StatusDetails{},
		Message: "this dry run has the annotation " + Annotation + ", which is for kubectl ballast plan",
	}
	for _, effect := range e {
		status.Details.Causes = append(status.Details.Causes, metav1.StatusCause{Type: metav1.CauseType(effect.Action), Field: effect.Subject, Message: effect.Detail})
	}
	return status
}

// FromError reads the answer out of a dry run's error, if that is one.
func FromError(err error) (effects Effects, answered bool) {
	denial, ok := errors.AsType[*apierrors.StatusError](err)
	if !ok || denial.ErrStatus.Reason != reason {
		return nil, false
	}
	if details := denial.ErrStatus.Details; details != nil {
		for _, cause := range details.Causes {
			effects = append(effects, Effect{Action(cause.Type), cause.Field, cause.Message})
		}
	}
	return effects, true
}
