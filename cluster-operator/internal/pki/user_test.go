package pki

import (
	"bytes"
	"maps"
	"testing"

	"software.sslmate.com/src/go-pkcs12"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/launch"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
)

func TestAUsersCertificateIsRenewedOnlyWhenBrokersWillTakeIt(t *testing.T) {
	w := generated(t)
	var secret map[string][]byte
	expect := func(when string, renewed bool) {
		t.Helper()
		before := secret
		secret = must(must(LoadClientsCA(&w.State)).UserSecret("app", NewPolicy(&strimzi.CertificateAuthority{ValidityDays: 90}), before))
		_, leaf, _, err := pkcs12.DecodeChain(secret[userStoreKey], string(secret[userPasswordKey]))
		if err != nil || bytes.Equal(secret[userCertKey], before[userCertKey]) == renewed || leaf.Subject.String() != "CN=app" || !leaf.Equal(parseCertificates(secret[userCertKey])[0]) {
			t.Fatalf("%s: want renewed = %t; error %v", when, renewed, err)
		}
		if when == "settled" && !maps.EqualFunc(secret, before, bytes.Equal) {
			t.Error("a settled Secret changed")
		}
	}
	expect("new", true)
	expect("settled", false)
	w.Now, w.WindowOpen = w.Now.Add(70*day), false
	expect("due, outside a window", false)
	w.WindowOpen = true
	expect("due", true)

	w.annotate(clientKeys, forceReplace)
	w.settle()
	expect("a new CA that brokers have not loaded", false)
	w.finish()
	expect("a new CA", true)
	if !signedBy(parseCertificates(secret[userCertKey])[0], parseCertificates(w.Secrets["k-pool-1"].Data[launch.ClientsTrustStore])[0]) {
		t.Error("the certificate is not from the brokers' newest CA")
	}
}
