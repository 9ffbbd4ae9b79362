//go:build lab && routes

package scenarios

import (
	"bytes"
	"context"
	"crypto/tls"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"strings"
	"testing"

	"github.com/ballast-kafka/ballast/integration/cluster"
	"github.com/ballast-kafka/ballast/integration/demo"
	"github.com/ballast-kafka/ballast/integration/lab"
)

// backends has, by host, where the namespace's Routes and TLSRoutes lead. It reads them as a router would.
func backends(ctx context.Context, namespace string) (map[string]string, error) {
	out, err := cluster.Kubectl(ctx, "", "get", "routes,tlsroutes", "-n", namespace, "-o", "json")
	var list struct {
		Items []struct {
			Spec struct {
				Host      string
				To        struct{ Name string }
				Port      struct{ TargetPort int }
				TLS       struct{ Termination string }
				Hostnames []string
				Rules     []struct {
					BackendRefs []struct {
						Name string
						Port int
					}
				}
			}
		}
	}
	if err := errors.Join(err, json.Unmarshal([]byte(out), &list)); err != nil {
		return nil, err
	}
	found := map[string]string{}
	for _, route := range list.Items {
		if spec := route.Spec; spec.TLS.Termination == "passthrough" {
			found[spec.Host] = fmt.Sprintf("%s.%s.svc:%d", spec.To.Name, namespace, spec.Port.TargetPort)
		} else if len(spec.Rules) > 0 {
			found[spec.Hostnames[0]] = fmt.Sprintf("%s.%s.svc:%d", spec.Rules[0].BackendRefs[0].Name, namespace, spec.Rules[0].BackendRefs[0].Port)
		}
	}
	return found, nil
}

// overheard is a connection whose first bytes are kept, and to which nothing is written.
type overheard struct {
	net.Conn
	heard *bytes.Buffer
}

func (o overheard) Read(p []byte) (int, error) { return io.TeeReader(o.Conn, o.heard).Read(p) }
func (overheard) Write([]byte) (int, error)    { return 0, io.ErrClosedPipe }

// passThrough serves port 443 of the lab's gateway, and picks each connection's backend by SNI.
func passThrough(t *testing.T, backends map[string]string) {
	listener, err := net.Listen("tcp", lab.Gateway+":443")
	must(t, err)
	undo(t, func(context.Context) error { return listener.Close() })
	pass := func(client net.Conn) {
		defer client.Close()
		var host string
		var hello bytes.Buffer
		_ = tls.Server(overheard{client, &hello}, &tls.Config{GetConfigForClient: func(info *tls.ClientHelloInfo) (*tls.Config, error) {
			host = info.ServerName
			return nil, io.EOF
		}}).Handshake()
		server, err := net.Dial("tcp", backends[host])
		if err != nil {
			return
		}
		go func() {
			defer server.Close()
			_, _ = io.Copy(server, io.MultiReader(&hello, client))
		}()
		_, _ = io.Copy(client, server)
	}
	go func() {
		for client, err := listener.Accept(); err == nil; client, err = listener.Accept() {
			go pass(client)
		}
	}()
}

// TestRoutes needs ROUTE_CRDS, a folder with the CRDs of OpenShift's Route and of Gateway API's TLSRoute.
func TestRoutes(t *testing.T) {
	c := fresh(t, "routed", combined("routed", 3, "local"))
	steps := sectionCommands(t, "openshift", "## Routes and TLSRoutes")
	inThisCluster := strings.NewReplacer("my-cluster", c.Name, "-n kafka", "-n "+c.Namespace)
	run := recordUnderTraffic(t, c)
	followManual(t, inThisCluster.Replace(steps[0]))
	awaitConditions(t, c, "APIMissing", "the listener router needs the kind Route")

	undoWithKubectl(t, "delete", "--ignore-not-found", "-f", os.Getenv("ROUTE_CRDS"))
	kubectl(t, "apply", "--server-side", "-f", os.Getenv("ROUTE_CRDS"))
	awaitConditions(t, c, "WaitingForAddress", "the Route routed-node-router-0 has not been given its host")
	named := func(kind string) []string {
		return strings.Fields(kubectl(t, "get", kind, "-n", c.Namespace, "-o", "jsonpath={.items[*].metadata.name}"))
	}
	for _, name := range named("routes") { // This is OpenShift's part.
		kubectl(t, "patch", "route", name, "-n", c.Namespace, "--type=merge", "-p", `{"spec": {"host": "`+name+`.apps.example.test"}}`)
	}
	verify(t, c, run, podNames(t, c)...)
	expect(t, contains(followManual(t, inThisCluster.Replace(steps[1])), "router routed-kafka-router-bootstrap.apps.example.test:443", "gateway kafka.example.test:443"))

	routes, err := backends(t.Context(), c.Namespace)
	must(t, err)
	passThrough(t, routes)
	var hosts string
	for host := range routes {
		hosts += lab.Gateway + " " + host + "\n"
	}
	t.Setenv("JAVA_TOOL_OPTIONS", "-Djdk.net.hosts.file="+tempFile(t, []byte(hosts)))
	for _, bootstrap := range []string{"routed-kafka-router-bootstrap.apps.example.test:443", "kafka.example.test:443"} {
		// Each of the three partitions has another leader.
		out, err := login{servers: bootstrap, trust: secretData(t, c, "routed-cluster-ca-cert")["ca.crt"]}.java(t, "", "GetOffsetShell", "--topic", demo.Topic)
		expect(t, errors.Join(err, contains(out, demo.Topic+":0:", demo.Topic+":1:", demo.Topic+":2:")))
	}

	run = record(t, c)
	kubectl(t, "patch", "route", "routed-node-router-0", "-n", c.Namespace, "--subresource=status", "--type=merge", "-p",
		`{"status": {"ingress": [{"conditions": [{"type": "Admitted", "status": "False", "reason": "HostAlreadyClaimed", "message": "another has it"}]}]}}`)
	kubectl(t, "delete", "tlsroute", "routed-node-gateway-1", "-n", c.Namespace)
	awaitConditions(t, c, "RouteRefused", "routed-node-router-0: HostAlreadyClaimed: another has it")
	eventually(t, func() error { return contains(fmt.Sprint(named("tlsroutes")), "routed-node-gateway-1") })
	verify(t, c, run)

	patch(t, c, `{"spec": {"kafka": {"listeners": [{"name": "plain", "port": 9092, "type": "internal", "tls": false}]}}}`)
	if must(t, c.WaitSettled(t.Context())); len(named("routes,tlsroutes")) > 0 {
		t.Errorf("%v have outlived their listeners", named("routes,tlsroutes"))
	}
}
