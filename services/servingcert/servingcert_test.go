package servingcert

import (
	"bytes"
	"context"
	"crypto/tls"
	"errors"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	certutil "k8s.io/client-go/util/cert"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/client/fake"
)

const host = "service.own.svc"

var epoch = time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC)

func newKeeper(c client.Client, selfIssued bool, publish Publisher) *keeper {
	return &keeper{reader: c, writer: c, secret: client.ObjectKey{Namespace: "own", Name: "tls"}, host: host, selfIssued: selfIssued, publish: publish}
}

func TestReplicasStayTrustedThroughYearsOfRotation(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	var published []byte
	failing := false
	publish := func(_ context.Context, bundle []byte) error {
		if failing {
			return errors.New("the API server is away")
		}
		published = bundle
		return nil
	}
	c := fake.NewClientBuilder().Build()
	replicas := []*keeper{newKeeper(c, true, publish), newKeeper(c, true, publish)}
	served := map[string]bool{}
	for now := epoch; now.Before(epoch.AddDate(3, 0, 0)); now = now.Add(time.Duration(random.IntN(96)) * time.Hour) {
		failing = random.IntN(5) == 0
		if err := replicas[random.IntN(2)].sync(t.Context(), now); (err != nil) != failing {
			t.Fatalf("at %s: %v", now, err)
		}
		for i, replica := range replicas {
			if pair := replica.current.Load(); pair != nil {
				served[pair.Leaf.SerialNumber.String()] = true
				if err := trusted(pair, published, now); err != nil {
					t.Fatalf("at %s replica %d is not trusted: %v", now, i, err)
				}
			}
		}
	}
	if cas, _ := certutil.ParseCertsPEM(published); len(served) != 5 || len(cas) != 2 {
		t.Errorf("served %d certificates and left %d CAs, want 5 and 2", len(served), len(cas))
	}
}

func TestAdvance(t *testing.T) {
	issued := func() map[string][]byte {
		data, err := advance(nil, host, epoch)
		if err != nil {
			t.Fatal(err)
		}
		return data
	}
	if data, err := advance(issued(), host, epoch.Add(validity-renewBefore-time.Hour)); data != nil || err != nil {
		t.Errorf("wrote before renewal was due; error %v", err)
	}
	due := epoch.Add(validity - renewBefore + time.Hour)
	first := issued()
	staged, _ := advance(first, host, due)
	if again, _ := advance(staged, host, due.Add(trustFirst/2)); again != nil || !bytes.Equal(staged["tls.crt"], first["tls.crt"]) {
		t.Error("served a successor before clients had time to learn its CA")
	}

	damaged := issued()
	damaged["tls.key"] = []byte("oops")
	for name, c := range map[string]struct {
		data map[string][]byte
		host string
		now  time.Time
	}{
		"expired":           {issued(), host, epoch.Add(2 * validity)},
		"damaged":           {damaged, host, epoch},
		"for another place": {issued(), "service.other.svc", epoch},
	} {
		data, _ := advance(c.data, c.host, c.now)
		if pair, err := usable(data["tls.crt"], data["tls.key"], c.host, c.now); err != nil || trusted(pair, data[caKey], c.now) != nil {
			t.Errorf("a certificate that was %s is not replaced at once: %v", name, err)
		}
	}
}

func TestASuppliedSecretIsFollowedAndNeverWritten(t *testing.T) {
	secret := &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: "own", Name: "tls"}}
	c := fake.NewClientBuilder().WithObjects(secret).Build()
	var published []byte
	k := newKeeper(c, false, func(_ context.Context, bundle []byte) error { published = bundle; return nil })
	k.writer = nil
	supply := func(name string, edit func(map[string][]byte)) (*tls.Certificate, error) {
		secret.Data, _ = advance(nil, name, epoch)
		edit(secret.Data)
		if err := c.Update(t.Context(), secret); err != nil {
			t.Fatal(err)
		}
		err := k.sync(t.Context(), epoch)
		return k.current.Load(), err
	}
	asIs := func(map[string][]byte) {}
	first, err := supply(host, asIs)
	if err != nil || trusted(first, published, epoch) != nil {
		t.Fatalf("not served: %v", err)
	}
	second, err := supply(host, func(data map[string][]byte) { delete(data, caKey) })
	if err != nil || second.Leaf.Equal(first.Leaf) || trusted(second, published, epoch) != nil {
		t.Fatalf("a renewal without ca.crt is not served: %v", err)
	}
	if got, err := supply("wrong.example", asIs); got != second || err == nil || !strings.Contains(err.Error(), host) {
		t.Errorf("a certificate for another name: %v", err)
	}
	if got, err := supply(host, func(data map[string][]byte) { data[caKey] = published }); got != second || err == nil {
		t.Errorf("a certificate from another CA: %v", err)
	}
}
