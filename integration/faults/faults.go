// Package faults breaks things in the lab: Ballast's view of Kafka, and Ballast's own processes.
package faults

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"net"
	"net/http/httptest"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ballast-kafka/ballast/integration/cluster"
	"github.com/ballast-kafka/ballast/integration/lab"
)

// kafkaPorts are those on which Ballast talks to Kafka.
const kafkaPorts = "9090:9091"

// Heal ends a fault. It may be called twice.
type Heal func(context.Context) error

// BreakNetwork drops what Ballast's pods send to Kafka.
func BreakNetwork(ctx context.Context, kube *cluster.Kube) (Heal, error) {
	return divert(ctx, kube, func() {}, "filter", "FORWARD", "-p", "tcp", "--dport", kafkaPorts, "-j", "DROP")
}

// BreakTLS answers Ballast's new connections to Kafka with a certificate that the cluster's CA did not issue.
func BreakTLS(ctx context.Context, kube *cluster.Kube) (Heal, error) {
	listener, err := net.Listen("tcp", lab.Gateway+":0")
	if err != nil {
		return nil, err
	}
	stranger := httptest.NewUnstartedServer(nil)
	_ = stranger.Listener.Close()
	stranger.Listener, stranger.Config.ErrorLog = listener, log.New(io.Discard, "", 0)
	stranger.StartTLS()
	return divert(ctx, kube, stranger.Close, "nat", "PREROUTING", "-p", "tcp", "--dport", kafkaPorts,
		"-j", "DNAT", "--to-destination", listener.Addr().String())
}

// BreakDNS tells Ballast's pods that no Kafka pod's name exists. Other names resolve as before.
func BreakDNS(ctx context.Context, kube *cluster.Kube) (Heal, error) {
	socket, err := net.ListenPacket("udp", lab.Gateway+":0")
	if err != nil {
		return nil, err
	}
	go func() {
		for {
			query := make([]byte, 4096)
			n, from, err := socket.ReadFrom(query)
			if err != nil {
				return
			}
			if answer, err := resolve(query[:n]); err == nil { // As with any lost datagram, the client asks again.
				_, _ = socket.WriteTo(answer, from)
			}
		}
	}()
	return divert(ctx, kube, func() { _ = socket.Close() }, "nat", "PREROUTING", "-p", "udp", "--dport", "53",
		"-j", "DNAT", "--to-destination", socket.LocalAddr().String())
}

func resolve(query []byte) ([]byte, error) {
	if bytes.Contains(query, []byte("-kafka-brokers")) {
		const response, recursionAvailable, nameError = 0x80, 0x80, 3
		query[2] |= response
		query[3] = recursionAvailable | nameError
		return query, nil
	}
	server, err := net.Dial("udp", lab.Gateway+":53")
	if err != nil {
		return nil, err
	}
	defer server.Close()
	if err := server.SetDeadline(time.Now().Add(time.Second)); err != nil {
		return nil, err
	}
	if _, err := server.Write(query); err != nil {
		return nil, err
	}
	answer := make([]byte, 4096)
	n, err := server.Read(answer)
	return answer[:n], err
}

// divert adds an iptables rule for the packets of each of Ballast's pods, on that pod's node.
func divert(ctx context.Context, kube *cluster.Kube, release func(), table, chain string, rule ...string) (Heal, error) {
	iptables := func(ctx context.Context, verb string, pod corev1.Pod) error {
		return onNodeOf(ctx, kube, pod, append([]string{"iptables", "-w", "-t", table, verb, chain, "-s", pod.Status.PodIP}, rule...)...)
	}
	var affected []corev1.Pod
	heal := func(ctx context.Context) (err error) {
		for _, pod := range affected {
			err = errors.Join(err, iptables(ctx, "-D", pod))
		}
		affected = nil
		release()
		return err
	}
	pods, err := ballastPods(ctx, kube, client.MatchingLabels{})
	if err != nil {
		return nil, errors.Join(err, heal(ctx))
	}
	for _, pod := range pods {
		if err := iptables(ctx, "-I", pod); err != nil {
			return nil, errors.Join(err, heal(ctx))
		}
		affected = append(affected, pod)
	}
	return heal, nil
}

// Kill sends SIGKILL to every running replica of a service, such as "roller", so that none can finish a step or hand
// over its lease. The kubelet then starts them again, after its usual back-off.
func Kill(ctx context.Context, kube *cluster.Kube, component string) error {
	pods, err := ballastPods(ctx, kube, client.MatchingLabels{"app.kubernetes.io/component": component})
	for _, pod := range pods {
		id := strings.TrimPrefix(pod.Status.ContainerStatuses[0].ContainerID, "containerd://")
		err = errors.Join(err, onNodeOf(ctx, kube, pod, "ctr", "--namespace", "k8s.io", "tasks", "kill", "--signal", "KILL", id))
	}
	return err
}

// ballastPods are those that are running. It is an error if there are none, as the fault would then be no fault.
func ballastPods(ctx context.Context, kube *cluster.Kube, labels client.MatchingLabels) ([]corev1.Pod, error) {
	var list corev1.PodList
	if err := kube.List(ctx, &list, client.InNamespace(lab.Namespace), labels); err != nil {
		return nil, err
	}
	pods := slices.DeleteFunc(list.Items, func(p corev1.Pod) bool {
		return p.DeletionTimestamp != nil || len(p.Status.ContainerStatuses) == 0 || p.Status.ContainerStatuses[0].State.Running == nil
	})
	if len(pods) == 0 {
		return nil, fmt.Errorf("no pod of Ballast with the labels %v is running", labels)
	}
	return pods, nil
}

func onNodeOf(ctx context.Context, kube *cluster.Kube, pod corev1.Pod, args ...string) error {
	node := lab.Nodes[slices.IndexFunc(lab.Nodes, func(n lab.Node) bool { return n.Name() == pod.Spec.NodeName })]
	if out, err := kube.Lab.OnNode(ctx, node, args...).CombinedOutput(); err != nil {
		return fmt.Errorf("%s on %s: %w: %s", strings.Join(args, " "), node.Name(), err, out)
	}
	return nil
}
