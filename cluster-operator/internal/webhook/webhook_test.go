//go:build apiserver

package webhook_test

import (
	"context"
	"encoding/pem"
	"errors"
	"fmt"
	"net/http/httptest"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/go-logr/logr"
	admissionregistrationv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/wait"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/envtest"
	"sigs.k8s.io/yaml"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/fixture"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/typo"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/webhook"
	"github.com/ballast-kafka/ballast/services/api"
	"github.com/ballast-kafka/ballast/services/api/podset"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
	"github.com/ballast-kafka/ballast/services/names"
)

// kube is a real API server with the chart's CRDs. It calls the webhook for all that lacks the label unchecked.
var kube client.Client

const (
	header = `{apiVersion: kafka.strimzi.io/v1, metadata: {name: x, labels: {strimzi.io/cluster: events}}, `
	topic  = header + `kind: KafkaTopic, spec: {topicName: T, partitions: 2, replicas: 1, config: {retention.ms: -1}}}`
	user   = header + `kind: KafkaUser, spec: {
		authentication: {type: scram-sha-512, password: {valueFrom: {secretKeyRef: {name: vault, key: it}}}},
		authorization: {type: simple, acls: [{type: deny, host: 10.0.0.1, operations: [Read], resource: {type: topic, name: t, patternType: prefix}}]},
		quotas: {producerByteRate: 1, consumerByteRate: 1, requestPercentage: 1, controllerMutationRate: 1},
		template: {secret: {metadata: {labels: {a: b}, annotations: {c: d}}}}}}`
)

func TestMain(m *testing.M) {
	if err := run(m); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run(m *testing.M) (err error) {
	ctrl.SetLogger(logr.Discard())
	env := &envtest.Environment{CRDDirectoryPaths: []string{"../../../charts/ballast/files/crds"}, ErrorIfCRDPathMissing: true}
	env.ControlPlaneStartTimeout, env.ControlPlaneStopTimeout = 2*time.Minute, 2*time.Minute
	if _, err := env.Start(); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, env.Stop()) }()
	if kube, err = client.New(env.Config, client.Options{Scheme: api.NewScheme()}); err != nil {
		return err
	}
	server := httptest.NewTLSServer(webhook.Webhook{Live: kube, Cache: kube}.Handler())
	defer server.Close()
	if err := register(server); err != nil {
		return err
	}
	m.Run()
	return nil
}

// register returns once the API server calls the webhook.
func register(server *httptest.Server) error {
	configuration := &admissionregistrationv1.ValidatingWebhookConfiguration{}
	err := yaml.Unmarshal([]byte(`{metadata: {name: fields}, webhooks: [{name: fields.ballast.io, admissionReviewVersions: [v1], sideEffects: None, timeoutSeconds: 30,
		objectSelector: {matchExpressions: [{key: unchecked, operator: DoesNotExist}]},
		rules: [{apiGroups: [kafka.strimzi.io], apiVersions: ["*"], operations: [CREATE, UPDATE], resources: ["*"]}]}]}`), configuration)
	if err != nil {
		return err
	}
	configuration.Webhooks[0].ClientConfig = admissionregistrationv1.WebhookClientConfig{
		URL: new(server.URL + "/fields"), CABundle: pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw}),
	}
	if err := kube.Create(context.Background(), configuration); err != nil {
		return err
	}
	return wait.PollUntilContextTimeout(context.Background(), 50*time.Millisecond, time.Minute, true, func(ctx context.Context) (bool, error) {
		object, err := parse("default", strings.Replace(topic, "config", "configs", 1))
		return err == nil && kube.Create(ctx, object, client.DryRunAll) != nil, err
	})
}

func parse(namespace, document string) (*unstructured.Unstructured, error) {
	object := &unstructured.Unstructured{}
	err := yaml.Unmarshal([]byte(document), object)
	object.SetNamespace(namespace)
	return object, err
}

type site struct {
	*testing.T
	namespace string
}

func newSite(t *testing.T) site {
	namespace := &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{GenerateName: "test-"}}
	s := site{T: t}
	s.must(kube.Create(t.Context(), namespace))
	s.namespace = namespace.Name
	return s
}

func (s site) must(err error) {
	if s.Helper(); err != nil {
		s.Fatal(err)
	}
}

// put creates or replaces a resource.
func (s site) put(document, validation string) error {
	object, err := parse(s.namespace, document)
	s.must(err)
	stored := object.DeepCopy()
	if kube.Get(s.Context(), client.ObjectKeyFromObject(object), stored) != nil {
		return kube.Create(s.Context(), object, &client.CreateOptions{FieldValidation: validation})
	}
	object.SetResourceVersion(stored.GetResourceVersion())
	return kube.Update(s.Context(), object, &client.UpdateOptions{FieldValidation: validation})
}

func (s site) rejects(document string, parts ...string) {
	s.Helper()
	err := s.put(document, metav1.FieldValidationIgnore)
	for _, part := range parts {
		if !strings.Contains(fmt.Sprint(err), part) {
			s.Errorf("want %q, got %.500v", part, err)
		}
	}
}

func TestEveryUnknownFieldIsRejectedByName(t *testing.T) {
	schemas := map[string]typo.Schema{
		"Kafka": typo.SchemaOf[strimzi.KafkaSpec](), "KafkaNodePool": typo.SchemaOf[strimzi.PoolSpec](),
		"KafkaTopic": typo.SchemaOf[strimzi.TopicSpec](), "KafkaUser": typo.SchemaOf[strimzi.UserSpec](),
	}
	s := newSite(t)
	for _, document := range append(fixture.Documents(fixture.Text(t, "full")), fixture.Text(t, "zookeeper"), topic, user) {
		object, err := parse(s.namespace, document)
		s.must(err)
		s.must(kube.Create(t.Context(), object))
		schema, rejected := schemas[object.GetKind()], 0
		for _, mistake := range fixture.Mistakes(t, document) {
			// A map takes any key, and the operator holds what such a mistake would remove.
			parent := strings.TrimSuffix(mistake.To, mistake.Name())
			inMap := parent != "" && !slices.ContainsFunc(schema, func(path string) bool { return strings.HasPrefix(path, parent) })
			if inMap || slices.Contains(schema, mistake.To) {
				continue
			}
			edited, err := parse(s.namespace, mistake.Resource)
			s.must(err)
			edited.SetResourceVersion(object.GetResourceVersion())
			for _, validation := range []string{metav1.FieldValidationStrict, metav1.FieldValidationIgnore} {
				err := kube.Update(t.Context(), edited.DeepCopy(), client.DryRunAll, client.FieldValidation(validation))
				// The schema speaks first, and names a field that is now missing.
				missing := mistake.From[strings.LastIndexByte(mistake.From, '.')+1:]
				if message := typo.General(fmt.Sprint(err)); !strings.Contains(message, mistake.To) && !strings.Contains(message, mistake.From) && !strings.Contains(message, "needs a "+missing) {
					t.Errorf("%s typed as %s, with the validation %s: %v", mistake.From, mistake.To, validation, err)
				}
				rejected++
			}
		}
		if t.Logf("%s %s: %d rejected", object.GetKind(), object.GetName(), rejected); rejected == 0 {
			t.Error("nothing was tried")
		}
	}
}

func TestAStoredTypoBlocksNoOtherEdit(t *testing.T) {
	s := newSite(t)
	stored := strings.Replace(topic, "config", "configs", 1)
	s.rejects(stored, `unknown field "spec.configs" (did you mean spec.config?)`)
	s.must(s.put(strings.Replace(stored, "labels: {", "labels: {unchecked: a, ", 1), metav1.FieldValidationStrict))
	s.must(s.put(strings.Replace(stored, "partitions: 2", "partitions: 3", 1), metav1.FieldValidationStrict))
	s.rejects(strings.Replace(stored, "replicas", "replica", 1), `"spec.replica"`)
}

func TestStrimzisFieldsAndClustersAreLeftAlone(t *testing.T) {
	s := newSite(t)
	s.must(s.put(fixture.Documents(fixture.Text(t, "small", "  kafka:\n", "  cruiseControl: {config: {a: b}}\n  kafka:\n    jmxOptions: {}\n"))[0], metav1.FieldValidationStrict))
	future := strings.Replace(topic, "config", "shares", 1)
	s.rejects(future, "spec.shares")
	s.must(kube.Create(t.Context(), &podset.StrimziPodSet{
		ObjectMeta: metav1.ObjectMeta{Namespace: s.namespace, Name: "events-kafka", Labels: map[string]string{names.LabelCluster: "events"}},
		Spec:       podset.Spec{Pods: []corev1.Pod{}},
	}))
	s.must(s.put(future, metav1.FieldValidationStrict))
}

func TestWhatIsPastALimitOrWouldOrphanNodesIsRejected(t *testing.T) {
	s := newSite(t)
	const pool = header + `kind: KafkaNodePool, spec: {replicas: 1, roles: [broker], storage: {type: persistent-claim, size: 1Gi}}}`
	s.must(s.put(pool, metav1.FieldValidationStrict))
	s.rejects(strings.Replace(pool, "labels", "lables", 1), "the pool would lose strimzi.io/cluster: events")
	s.rejects(strings.Replace(pool, "1Gi", `"1e-999999999"`, 1), "size")
	s.rejects(strings.Replace(topic, "-1", strings.Repeat("x", 1<<20), 1), "the limit is 64 KiB")
}

func TestATeamIsHeldToItsPrefixesAndCanStillEditWhatItHas(t *testing.T) {
	owner, team := newSite(t), newSite(t)
	list := func(text string) string {
		return fmt.Sprintf(`{apiVersion: kafka.strimzi.io/v1, kind: Kafka, metadata: {name: events, annotations: {ballast.io/teams: %q}}, spec: {
			entityOperator: {topicOperator: {}, userOperator: {}},
			kafka: {authorization: {type: simple}, listeners: [{name: plain, port: 9092, type: internal, tls: false}]}}}`, text)
	}
	ofTeam := func(document string) string {
		return strings.Replace(document, "labels:", "annotations: {ballast.io/cluster-namespace: "+owner.namespace+"}, labels:", 1)
	}
	owner.rejects(list(team.namespace+": {topic: [a.]}"), "did you mean topics?")
	owner.must(owner.put(list(team.namespace+": {topics: [a.], users: [a-]}"), metav1.FieldValidationStrict))
	team.rejects(ofTeam(topic), `spec.topicName: the topics of the namespace`, `must start with "a."`)
	team.rejects(ofTeam(user), "metadata.name")
	team.rejects(strings.Replace(ofTeam(user), "name: x", "name: a-x", 1), "acls[0].resource")
	team.rejects(strings.Replace(ofTeam(topic), "cluster-namespace", "clusternamespace", 1), "did you mean")
	own := strings.Replace(ofTeam(topic), "topicName: T", "topicName: a.T", 1)
	team.must(team.put(own, metav1.FieldValidationStrict))

	owner.must(owner.put(list("{}"), metav1.FieldValidationStrict))
	team.must(team.put(strings.Replace(own, "partitions: 2", "partitions: 3", 1), metav1.FieldValidationStrict))
	team.rejects(strings.Replace(own, "name: x", "name: other", 1), "not among the teams")
}
