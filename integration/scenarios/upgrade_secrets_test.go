//go:build lab

package scenarios

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ballast-kafka/ballast/integration/cluster"
)

// secretContents holds each Secret's data, by NAMESPACE/NAME.
type secretContents map[string]map[string][]byte

// readSecrets leaves out Helm's own records.
func readSecrets(t *testing.T, namespaces []string) secretContents {
	t.Helper()
	contents := secretContents{}
	for _, namespace := range namespaces {
		var secrets corev1.SecretList
		must(t, kube.List(t.Context(), &secrets, client.InNamespace(namespace)))
		for _, secret := range secrets.Items {
			if secret.Labels["owner"] != "helm" {
				contents[namespace+"/"+secret.Name] = secret.Data
			}
		}
	}
	return contents
}

// keptIn is nil if each of the Secrets is still there, with the same data. Others may have been added.
func (before secretContents) keptIn(after secretContents) (err error) {
	for _, name := range slices.Sorted(maps.Keys(before)) {
		if data, found := after[name]; !found {
			err = errors.Join(err, fmt.Errorf("the Secret %s has gone", name))
		} else if !maps.EqualFunc(before[name], data, bytes.Equal) {
			err = errors.Join(err, fmt.Errorf("the data of the Secret %s has changed", name))
		}
	}
	return err
}

// awaitTopicsAndUsers waits until each in the cluster's namespace is Ready with its current spec.
func awaitTopicsAndUsers(t *testing.T, c *cluster.Cluster) {
	t.Helper()
	for _, resource := range strings.Fields(kubectl(t, "get", "kafkatopics,kafkausers", "-n", c.Namespace, "-o", "name")) {
		entities{Cluster: c}.await(t, resource)
	}
}

// userLogins are those of the users in testdata/upgrade/entities.yaml, from their Secrets as they are now.
func userLogins(t *testing.T, c *cluster.Cluster) []login {
	t.Helper()
	mutual := secretData(t, c, "mutual")
	certificate := loadTestCertificate(t, mutual["user.crt"], mutual["user.key"])
	logins := []login{{servers: c.Bootstrap(9093), trust: secretData(t, c, c.Name+"-cluster-ca-cert")["ca.crt"], certificate: &certificate}}
	for _, user := range []string{"generated", "supplied"} {
		logins = append(logins, login{servers: c.Bootstrap(9094), user: user, password: string(secretData(t, c, user)["password"])})
	}
	return logins
}

// writeOrder writes a line to the topic in testdata/upgrade/entities.yaml.
func writeOrder(t *testing.T, as login, line string) {
	t.Helper()
	var err error
	if as.user == "" {
		_, err = as.kcat(t, line+"\n", "-P", "-t", "orders", "-X", "message.timeout.ms=20000")
	} else { // Kafka 4 refuses the SCRAM exchange of Debian's kcat.
		_, err = as.java(t, line+"\n", "ConsoleProducer", "--sync", "--topic", "orders")
	}
	expect(t, err)
}
