package placement

import (
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/yaml"
)

// The pod is on the cordoned a1. Zone a also has the free a2, and zone b has b1, with another broker.
func TestObstacle(t *testing.T) {
	const (
		brokers = "labelSelector: {matchLabels: {app: kafka}}"
		apart   = "affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: host, " + brokers + "}]}}"
		spread  = "topologySpreadConstraints: [{maxSkew: 1, topologyKey: zone, whenUnsatisfiable: DoNotSchedule, " + brokers + "}]"
		tainted = "taints: [{key: gpu, effect: NoSchedule}]"
	)
	for name, test := range map[string]struct{ pod, volume, a2, want string }{
		"nothing in the way":      {},
		"a zonal volume":          {volume: "{key: zone, operator: In, values: [a]}"},
		"a local volume":          {volume: "{key: host, operator: In, values: [a1]}", want: "mount"},
		"its zone is cordoned":    {volume: "{key: zone, operator: In, values: [a]}", a2: "unschedulable: true", want: "mount"},
		"a taint":                 {volume: "{key: zone, operator: NotIn, values: [b]}", a2: tainted, want: "tolerations"},
		"a tolerated taint":       {volume: "{key: zone, operator: NotIn, values: [b]}", a2: tainted, pod: "tolerations: [{key: gpu, operator: Exists}]"},
		"a node selector":         {pod: "nodeSelector: {host: a1}", want: "node affinity"},
		"anti-affinity with room": {pod: apart},
		"anti-affinity without":   {pod: apart, a2: "unschedulable: true", want: "pod affinity"},
		"a spread with room":      {pod: spread},
		"a spread without":        {pod: spread, a2: "unschedulable: true", want: "spread"},
	} {
		read := func(text string, into any) {
			if err := yaml.UnmarshalStrict([]byte("{"+text+"}"), into); err != nil {
				t.Fatal(err)
			}
		}
		var c Cluster
		for host, spec := range map[string]string{"a1": "unschedulable: true", "a2": test.a2, "b1": ""} {
			node := corev1.Node{ObjectMeta: metav1.ObjectMeta{Name: host, Labels: map[string]string{"host": host, "zone": host[:1]}}}
			read("spec: {"+spec+"}, status: {conditions: [{type: Ready, status: 'True'}]}", &node)
			c.Nodes = append(c.Nodes, node)
		}
		c.Pods = []*corev1.Pod{{}, {}}
		read("metadata: {name: k-0, labels: {app: kafka}}, spec: {nodeName: a1, "+test.pod+"}", c.Pods[0])
		read("metadata: {name: k-1, labels: {app: kafka}}, spec: {nodeName: b1}", c.Pods[1])
		volumes := make([]corev1.PersistentVolume, 1)
		if test.volume != "" {
			read("spec: {nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: ["+test.volume+"]}]}}}", &volumes[0])
		}
		if got := c.Obstacle(c.Pods[0], volumes); !strings.Contains(got, test.want) || (got == "") != (test.want == "") {
			t.Errorf("%s: got %q, want %q", name, got, test.want)
		}
	}
}
