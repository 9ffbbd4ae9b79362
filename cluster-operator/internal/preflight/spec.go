package preflight

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/accepted"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/launch"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/layout"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/observed"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/pki"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/render"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/settings"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/topics"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/users"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/validate"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
	"github.com/ballast-kafka/ballast/services/names"
	"github.com/ballast-kafka/ballast/services/policy"
)

// Manifests makes the checks that need only a cluster's resources.
func Manifests(kafka *strimzi.Kafka, pools []strimzi.KafkaNodePool, topicList []*strimzi.KafkaTopic, userList []*strimzi.KafkaUser) Report {
	r := Report{Namespace: kafka.Namespace, Cluster: kafka.Name}
	o := &observed.Cluster{Options: render.Options{DNSDomain: "cluster.local"}, Kafka: kafka, Pools: pools}
	spec := accepted.Current(o, "")
	r.found("Kafka %s on %s, with %d pools, %d topics and %d users", cmp.Or(string(kafka.Spec.Kafka.Version), "of the version that runs"), spec.Phase,
		len(pools), len(topicList), len(userList))
	r.entities(kafka, topicList, userList)
	if !r.spec(kafka, pools, spec.Version) {
		return r
	}
	// Only the running cluster knows the node ids, on which the other checks depend. These are as good as any.
	c := spec.Cluster(o)
	c.Pools, _ = layout.Plan(spec.Requests(), nil, layout.Facts{})
	r.found("%d Kafka pods, each of which restarts once", len(c.Nodes()))
	if spec.Phase.HasEnsemble() {
		r.found("%d ZooKeeper pods, each of which restarts once", kafka.Spec.ZooKeeper.Replicas)
	}
	return r
}

var (
	// working matches the fields that Ballast ignores and that do something under Strimzi.
	working = regexp.MustCompile(`spec\.jmxTrans\b|\.overrides:`)
	// provided matches a value that one of Strimzi's config providers fills in, and bundled a class that only its image has.
	provided = regexp.MustCompile(`\$\{strimzi\w*:`)
	bundled  = regexp.MustCompile(`\b(io\.strimzi|com\.linkedin\.kafka|org\.openpolicyagent)\.[\w.]+`)
)

// spec reports whether Ballast accepts it.
func (r *Report) spec(kafka *strimzi.Kafka, pools []strimzi.KafkaNodePool, version string) bool {
	report := validate.Spec(kafka, pools, version)
	r.findings(report)
	config := settings.Kafka(kafka.Spec.Kafka.Config)
	for _, key := range slices.Sorted(maps.Keys(config)) {
		r.needsClass("spec.kafka.config."+key, config[key], kafka, "change the spec")
	}
	if rules, _ := policy.Parse(kafka.Annotations); rules.ReconciliationPaused {
		r.block("reconciliation is paused, which Ballast obeys too, and which does not stop all of Strimzi", "remove the annotation "+names.AnnotationPauseReconciliation)
	} else if rules.Stopped {
		r.block("the Kafka has the annotation "+names.AnnotationStopped, "remove it")
	}
	// Their pods, and Cruise Control's reporter in each broker, are Strimzi's to remove.
	const fix = "remove it while Strimzi runs the cluster, wait until that has settled, and add it again after the take-over"
	if kafka.Spec.CruiseControl != nil {
		r.block("spec.cruiseControl runs Cruise Control, in whose place Ballast has its own rebalancing", fix)
	}
	if kafka.Spec.KafkaExporter != nil {
		r.block("spec.kafkaExporter runs Strimzi's exporter, in whose place Ballast has its own", fix)
	}
	if NeedsECDSA(kafka) {
		r.block("the cipher suites work only with ECDSA keys, which Strimzi cannot take back", "list one for RSA too")
	}
	return len(report.Errors) == 0
}

// NeedsECDSA reports whether a spec's cipher suites exclude RSA keys.
func NeedsECDSA(kafka *strimzi.Kafka) bool { return pki.KeysOf(kafka).Required == settings.ECDSA }

func (r *Report) findings(report validate.Report) {
	for _, refusal := range report.Errors {
		r.block(refusal, "")
	}
	for _, warning := range report.Warnings {
		path, detail, _ := strings.Cut(warning.Message, ": ")
		switch {
		case warning.Reason == "UnknownFields":
			r.block(warning.Message, "")
		case warning.Reason == "IgnoredFields" && working.MatchString(warning.Message):
			r.block(path+" would be lost, as it is "+detail, "remove it while Strimzi runs the cluster, and wait until that has settled")
		default:
			r.differ(path, "%s", detail)
		}
	}
}

// needsClass finds a class that only Strimzi's image has.
func (r *Report) needsClass(subject, value string, kafka *strimzi.Kafka, fix string) {
	for _, class := range bundled.FindAllString(value, -1) {
		if kafka.Spec.Kafka.Image == "" && len(launch.LibrariesFor(class)) == 0 {
			r.block(subject+" names "+class+", which only Strimzi's image has", "name that image in spec.kafka.image, or "+fix)
		}
	}
}

func ready(conditions []strimzi.Condition) bool {
	return len(conditions) == 0 || slices.ContainsFunc(conditions, func(c strimzi.Condition) bool { return c.Type == "Ready" && c.Status == "True" })
}

// entities finds the topics and users that work now and would be refused, and those that Ballast would act on where
// Strimzi has not.
func (r *Report) entities(kafka *strimzi.Kafka, topicList []*strimzi.KafkaTopic, userList []*strimzi.KafkaUser) {
	operator := cmp.Or(kafka.Spec.EntityOperator, &strimzi.EntityOperator{})
	if operator.TopicOperator == nil {
		topicList = nil
	}
	if operator.UserOperator == nil {
		userList = nil
	}
	for page := range slices.Chunk(topicList, 200) {
		for _, d := range topics.Decide(page, nil) {
			switch subject := "KafkaTopic " + d.Resource.Name; {
			case d.Unmanaged || d.Paused:
			case !ready(d.Resource.Status.Conditions):
				r.differ(subject, "it is not ready under Strimzi. Ballast will try its spec, which moves data if that has another number of replicas")
			case d.Reason != "":
				r.block(subject+": "+d.Message, "")
			}
		}
	}
	for _, user := range userList {
		if _, err := users.NewAccount(user); !ready(user.Status.Conditions) {
			r.differ("KafkaUser "+user.Name, "it is not ready under Strimzi. Ballast will try its spec")
		} else if err != nil {
			r.block("KafkaUser "+user.Name+": "+err.Error(), "")
		}
	}
}
