package observe

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/ballast-kafka/ballast/integration/checks"
	"github.com/ballast-kafka/ballast/integration/cluster"
	"github.com/ballast-kafka/ballast/integration/lab"
)

const ours = "system:serviceaccount:" + lab.Namespace + ":"

type auditEvent struct {
	Verb                                     string
	User                                     struct{ Username string }
	ObjectRef                                struct{ Resource, Subresource, Namespace, Name string }
	ResponseStatus                           struct{ Code int }
	RequestReceivedTimestamp, StageTimestamp time.Time
}

// Writes returns what Ballast's services asked the API server to change in a stretch of time, leases aside.
func Writes(l *lab.Lab, from, to time.Time) ([]checks.Write, error) {
	return audited(l, `"username":"`+ours, from, to, func(e auditEvent) time.Time { return e.RequestReceivedTimestamp })
}

// FailedOpen returns the evictions that the API server says it let past a webhook which it could not call. Each is dated
// when it ended, since the call may have taken its whole time-out.
func FailedOpen(l *lab.Lab, from, to time.Time) ([]checks.Write, error) {
	return audited(l, `"failed-open.validating.webhook.admission.k8s.io/`, from, to, func(e auditEvent) time.Time { return e.StageTimestamp })
}

// podDeletes returns the requests to delete a pod in a cluster's namespace, whoever sent them.
func podDeletes(c *cluster.Cluster, from, to time.Time) ([]checks.Write, error) {
	deletes, err := audited(c.Kube.Lab, `"verb":"delete"`, from, to, func(e auditEvent) time.Time { return e.RequestReceivedTimestamp })
	return slices.DeleteFunc(deletes, func(w checks.Write) bool { return w.Resource != "pods" || w.Namespace != c.Namespace }), err
}

// audited reads the lines of the audit log that hold some text.
func audited(l *lab.Lab, text string, from, to time.Time, when func(auditEvent) time.Time) ([]checks.Write, error) {
	log, err := os.ReadFile(l.AuditLog())
	if err != nil {
		return nil, err
	}
	var writes []checks.Write
	for line := range bytes.Lines(log) {
		// The last line may be half written.
		if !bytes.Contains(line, []byte(text)) || !bytes.HasSuffix(line, []byte("\n")) {
			continue
		}
		var event auditEvent
		if err := json.Unmarshal(line, &event); err != nil {
			return nil, fmt.Errorf("reading the audit log: %w", err)
		}
		if at, object := when(event), event.ObjectRef; at.After(from) && at.Before(to) {
			writes = append(writes, checks.Write{
				At: at, User: strings.TrimPrefix(event.User.Username, ours), Verb: event.Verb, Code: event.ResponseStatus.Code,
				Resource: path.Join(object.Resource, object.Subresource), Namespace: object.Namespace, Name: object.Name,
			})
		}
	}
	return writes, nil
}
