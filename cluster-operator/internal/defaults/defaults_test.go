package defaults_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/defaults"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/fixture"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/revision"
)

func forms(t *testing.T, oldNew ...string) revision.Forms {
	c := fixture.Cluster(fixture.Read(t, fixture.Text(t, "small", oldNew...)))
	return defaults.Forms(fixture.Record(t, c, c.Brokers()[0]))
}

// A running pod is recognised by one of these names. Add a name with each release, and never change one.
func TestEveryReleasedFormKeepsItsName(t *testing.T) {
	var got []string
	for _, form := range slices.Backward(forms(t)) {
		got = append(got, form.Name())
	}
	if want := []string{"v1-e85b86fd37940d8c", "v1-f6f2d8f250b63dbe", "v1-22583a874c0f76a1", "v1-1630ad88b8d924aa"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAPodInAnOlderFormStaysUntilItHasARealCause(t *testing.T) {
	same, changed := forms(t), forms(t, "4.4.0", "4.3.1")
	for _, old := range same[1:] {
		history := revision.History{Running: old, LastGood: old, Wanted: old}
		if chosen := revision.Choose(same, history, nil); chosen.Name() != old.Name() || same.Successor(chosen).Name() != same[0].Name() {
			t.Errorf("for the same spec, %s was chosen for a pod on %s", chosen.Name(), old.Name())
		}
		if chosen := revision.Choose(changed, history, nil); chosen.Name() != changed[0].Name() || changed.Successor(chosen) != nil {
			t.Error("a new spec did not get the newest form")
		}
	}
}

func TestACollectorThatTheUserNamesGetsNoTuning(t *testing.T) {
	const flag = "-XX:+AlwaysActAsServerClassMachine"
	own := forms(t, "roles: [broker]", "roles: [broker]\n  jvmOptions: {-XX: {UseZGC: \"true\"}}")
	if !slices.Contains(forms(t)[0].Plan.JVM, flag) || slices.Contains(own[0].Plan.JVM, flag) {
		t.Errorf("the flags are %v, and with a collector %v", forms(t)[0].Plan.JVM, own[0].Plan.JVM)
	}
}

func TestAPodOfTheFirstReleaseStaysUnderEitherNameOfItsImage(t *testing.T) {
	render := func(image string) *revision.Record {
		c := fixture.Cluster(fixture.Read(t, fixture.Text(t, "small")))
		c.KafkaImage = image
		return fixture.Record(t, c, c.Brokers()[0])
	}
	names := []string{"apache/kafka", "docker.io/apache/kafka"}
	for _, then := range names {
		for _, now := range names {
			old, forms := render(then), defaults.Forms(render(now))
			chosen := revision.Choose(forms, revision.History{Running: old, LastGood: old, Wanted: old}, nil)
			if chosen.Name() != old.Name() || forms.Successor(chosen).Pod.Spec.Containers[0].Image != "docker.io/apache/kafka:4.4.0" {
				t.Errorf("a pod of %s restarts, or never gets the full name, with %s", then, now)
			}
		}
	}
	if image := defaults.Forms(render("mirror.test/apache/kafka"))[0].Pod.Spec.Containers[0].Image; image != "mirror.test/apache/kafka:4.4.0" {
		t.Errorf("a mirror's image became %s", image)
	}
}

func TestAPodFitsOtherPeoplesClusters(t *testing.T) {
	pod := forms(t, "roles: [broker]", `roles: [broker]
  resources: {requests: {memory: 1Gi}, limits: {memory: 2Gi, example.com/card: 1}}
  template: {pod: {dnsConfig: {options: [{name: ndots, value: "2"}, {name: edns0}]}}}`)[0].Pod.Spec
	own := pod.InitContainers[0].Resources
	if own.Requests.Memory().String() != "1Gi" || own.Limits.Memory().String() != "2Gi" || len(own.Limits) != 1 {
		t.Errorf("the init container has %v", own)
	}
	if options := pod.DNSConfig.Options; len(options) != 2 || options[1].Name != "ndots" || *options[1].Value != "4" {
		t.Errorf("the resolver has %v", options)
	}
}

func TestATemplatedVolumeTakesEachNodesOwnKey(t *testing.T) {
	volumes := forms(t, "roles: [broker]", `roles: [broker]
  template: {pod: {templatedVolumes: [{name: own, secret: {secretName: all, items: [{key: "{nodePodName}.pem", path: "{nodeId}/a"}]}}]}}`)[0].Pod.Spec.Volumes
	if item := volumes[len(volumes)-1].Secret.Items[0]; item.Key != "events-broker-0.pem" || item.Path != "0/a" {
		t.Errorf("the item is %+v", item)
	}
}

func TestWhatOnlyTheUsersSettingsNameComesWithTheNextRestart(t *testing.T) {
	all := forms(t, "hours: 24", `hours: 24
      principal.builder.class: io.strimzi.kafka.oauth.server.OAuthKafkaPrincipalBuilder
      config.providers: mine
      plugin.password: "${strimzisecrets:shop/a:b}"
    template: {kafkaContainer: {env: [{name: CLASSPATH, value: /mnt/a/*}]}}`)
	newest, released := all[len(all)-4], all[len(all)-3]
	got := fmt.Sprint(newest.Plan.Libraries, newest.Pod.Spec.InitContainers[0].Command[3:], newest.Plan.ReadsClassPath,
		*newest.Pod.Spec.AutomountServiceAccountToken, " ", newest.Plan.Settings["config.providers"])
	if want := "[kubernetes oauth] [/libs/kubernetes /libs/oauth] true true mine,strimzisecrets"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if frozen := "v1-0a9fd321b355a2c5"; newest.Name() != frozen {
		t.Errorf("the form is %s, and must stay %s", newest.Name(), frozen)
	}
	if len(released.Plan.Libraries) > 0 || revision.Choose(all, revision.History{Running: released}, nil).Name() != released.Name() {
		t.Error("a running pod restarts for them")
	}
}
