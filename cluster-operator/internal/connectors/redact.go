package connectors

import (
	"cmp"
	"maps"
	"net/url"
	"regexp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/ballast-kafka/ballast/services/api/strimzi"
	"github.com/ballast-kafka/ballast/services/crash"
)

const (
	hidden = "[hidden]"
	// shortest keeps a value such as "1" from blotting out a whole text.
	shortest = 4
	// maxTrace is what a status keeps of each of the first few traces.
	maxTrace, mostTraces = 2 << 10, 8
)

var (
	reference  = regexp.MustCompile(`\$\{([^:}]+):(?:([a-z0-9-]+)/)?([a-z0-9.-]+)[:}]`)
	secretKey  = regexp.MustCompile(`(?i)password|secret|token|credential|jaas|private|api.?key`)
	classNames = regexp.MustCompile(`(?:[a-z]\w*\.)+[A-Z]\w*(?:Exception|Error)\b`)
)

// Referenced lists the Secrets that a config has one of these providers read from the API server.
func Referenced(config map[string]string, providers []string, namespace string) (secrets []types.NamespacedName) {
	for _, key := range slices.Sorted(maps.Keys(config)) {
		for _, match := range reference.FindAllStringSubmatch(config[key], -1) {
			if slices.Contains(providers, match[1]) {
				secrets = append(secrets, types.NamespacedName{Namespace: cmp.Or(match[2], namespace), Name: match[3]})
			}
		}
	}
	return secrets
}

// Redactor takes secrets out of what Kafka Connect says. A connector's errors often quote its config with the values filled in.
type Redactor struct {
	// Blind says that a Secret could not be read, so that nothing but the names of exceptions is safe to show.
	Blind  bool
	values []string
}

func (r *Redactor) add(value string) {
	if value = strings.TrimSpace(value); len(value) >= shortest {
		r.values = append(r.values, value, url.QueryEscape(value))
	}
}

// AddSecret also takes each line of a value, and what follows its first = or colon, as in a properties file.
func (r *Redactor) AddSecret(secret *corev1.Secret) {
	for _, value := range secret.Data {
		r.add(string(value))
		for line := range strings.Lines(string(value)) {
			r.add(line)
			r.add(line[strings.IndexAny(line, "=:")+1:])
		}
	}
}

// AddConfig takes the values that are written out under a key such as database.password.
func (r *Redactor) AddConfig(config map[string]string) {
	for key, value := range config {
		if secretKey.MatchString(key) && !strings.HasPrefix(value, "${") {
			r.add(value)
		}
	}
}

// Text returns a text without the secrets.
func (r *Redactor) Text(text string) string {
	if r.Blind && text != "" {
		return strings.Join(append(classNames.FindAllString(text, 3), "the rest is hidden, as Ballast cannot read a Secret that it may quote"), ": ")
	}
	slices.SortFunc(r.values, func(a, b string) int { return cmp.Or(len(b)-len(a), cmp.Compare(a, b)) })
	var pairs []string
	for _, value := range slices.Compact(slices.Clone(r.values)) {
		pairs = append(pairs, value, hidden)
	}
	return strings.NewReplacer(pairs...).Replace(text)
}

// State returns a connector's state for a status. Of a long trace it keeps the lines that are no frames.
func (r *Redactor) State(state strimzi.ConnectorState) *strimzi.ConnectorState {
	shown, traces := state.DeepCopy(), 0
	clean := func(run *strimzi.RunState) {
		if run.Trace == "" {
			return
		}
		trace := r.Text(run.Trace)
		if len(trace) > maxTrace {
			trace = strings.Join(slices.DeleteFunc(slices.Collect(strings.Lines(trace)), func(line string) bool { return line[0] == '\t' }), "")
		}
		if traces++; len(trace) > maxTrace || traces > mostTraces {
			trace = crash.Cause(trace)
		}
		run.Trace = trace
	}
	clean(&shown.Connector)
	for i := range shown.Tasks {
		clean(&shown.Tasks[i].RunState)
	}
	return shown
}

// Brief leaves out of a refusal the list of every plugin, and the advice to ask the REST API.
func Brief(message string) string {
	message, _, listed := strings.Cut(message, ", available connectors are:")
	if listed {
		message += ": the KafkaConnect's status lists those that it has"
	}
	message, _, _ = strings.Cut(message, "You can also find the above list of errors")
	return strings.Join(strings.Fields(message), " ")
}
