//go:build apiserver

package chart

import (
	"fmt"
	"os/exec"
	"strings"
	"testing"

	"k8s.io/client-go/tools/clientcmd"

	"github.com/ballast-kafka/ballast/services/api"
)

func (s server) kubectl(t *testing.T, input string, args ...string) string {
	t.Helper()
	command := exec.CommandContext(t.Context(), "kubectl", append(args, "--kubeconfig", s.kubeconfig)...)
	command.Stdin = strings.NewReader(input)
	out, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("kubectl %v: %v\n%s", args, err, out)
	}
	return string(out)
}

// The Kafka CRD here has the versions of some of Strimzi's releases, and keeps any field.
func TestBesideStrimzisCRDs(t *testing.T) {
	for name, versions := range map[string][]string{"to 0.48": {"v1beta2"}, "0.49 to 0.51": {"v1beta2", "v1"}, "from 1.0": {"v1"}} {
		t.Run(name, func(t *testing.T) {
			s, stored := start(t), versions[0]
			var list string
			for _, version := range versions {
				list += fmt.Sprintf("{name: %s, served: true, storage: %t, schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}},", version, version == stored)
			}
			s.kubectl(t, `---
{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: kafkas.kafka.strimzi.io},
				spec: {group: kafka.strimzi.io, scope: Namespaced, names: {kind: Kafka, plural: kafkas}, versions: [`+list+`]}}`, "create", "-f", "-")
			s.kubectl(t, "", "wait", "--for=condition=Established", "crd", "--all")
			s.kubectl(t, `---
{apiVersion: kafka.strimzi.io/`+stored+`, kind: Kafka, metadata: {name: k, namespace: a},
				spec: {cruiseControl: {image: mine}, kafka: {listeners: []}}, status: {registeredNodeIds: [7], operatorLastSuccessfulVersion: 0.45.2}}`, "create", "-f", "-")
			kafka := func() string {
				return s.kubectl(t, "", "get", "kafkas."+stored+".kafka.strimzi.io", "k", "-n", "a", "-o", "jsonpath={.spec} {.status}")
			}
			before := kafka()

			s.helm(t, own, "install", "ballast", chart, "--set", "besideStrimzi=true,watchNamespaces={a}")
			if crds := s.kubectl(t, "", "get", "crd", "-o", "jsonpath={range .items[*]}{.metadata.name}:{.metadata.generation} {end}"); crds != "kafkarolls.ballast.io:1 kafkas.kafka.strimzi.io:1 " {
				t.Errorf("the CRDs are %s", crds)
			}
			config, err := clientcmd.BuildConfigFromFlags("", s.kubeconfig)
			must(t, err)
			if spoken, err := api.Version(t.Context(), config); spoken != stored {
				t.Errorf("Ballast would speak %q (%v), and %s is stored", spoken, err, stored)
			}
			needed := []string{"cluster-operator delete a rbac.authorization.k8s.io roles any", "cluster-operator list - - pods -"}
			s.rights(t, true, needed...)
			s.rights(t, false, "cluster-operator delete c apps deployments any", "cluster-operator create a rbac.authorization.k8s.io roles -")

			s.helm(t, own, "upgrade", "ballast", chart, "--reuse-values", "--set", "besideStrimzi=false", "--take-ownership", "--force-conflicts")
			if now := kafka(); now != before {
				t.Errorf("under Strimzi's CRD the Kafka was\n%s\nand under Ballast's it is\n%s", before, now)
			}
			s.rights(t, false, needed...)
		})
	}
}
