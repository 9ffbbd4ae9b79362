package preflight

import (
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/fixture"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/observed"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/pki"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/takeover"
)

func TestAnIssuerBlocksAMoveFromOrToStrimzi(t *testing.T) {
	for _, test := range []struct {
		issuer, key string
		from, to    bool
	}{
		{"none", "key", false, false},
		{"Issuer/ca", "key", true, true},
		{"none", "", false, true},
	} {
		c := fixture.Cluster(fixture.Read(t, fixture.Text(t, "small")))
		metav1.SetMetaDataAnnotation(&c.Kafka.ObjectMeta, pki.AnnotationIssuer, test.issuer)
		o := &observed.Cluster{Kafka: c.Kafka}
		o.Extra.Inventory = &takeover.Inventory{Objects: []client.Object{
			&corev1.Secret{ObjectMeta: metav1.ObjectMeta{Name: c.Kafka.Name + "-cluster-ca"}, Data: map[string][]byte{"ca.key": []byte(test.key)}},
		}}
		var from, to Report
		from.certificates(o, c)
		to.keys(o)
		if strings.Contains(from.Summary(), pki.AnnotationIssuer) != test.from || strings.Contains(to.Summary(), pki.AnnotationIssuer) != test.to {
			t.Errorf("%+v: from Strimzi %q, and back %q", test, from.Summary(), to.Summary())
		}
	}
}
