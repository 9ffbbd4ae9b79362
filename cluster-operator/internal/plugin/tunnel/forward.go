package tunnel

import (
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"net"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"sync"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/portforward"
	"k8s.io/client-go/transport/spdy"

	"github.com/ballast-kafka/ballast/services/names"
)

const (
	rollerPods = "app.kubernetes.io/name=ballast,app.kubernetes.io/component=roller"
	loopback   = "127.0.0.1"
)

type forwarder struct {
	config    *rest.Config
	core      corev1client.CoreV1Interface
	namespace string
}

func (f forwarder) readyPod(ctx context.Context) (string, error) {
	pods, err := f.core.Pods(f.namespace).List(ctx, metav1.ListOptions{LabelSelector: rollerPods})
	if err != nil {
		return "", fmt.Errorf("finding the roller's pods: %w", err)
	}
	ready := slices.DeleteFunc(pods.Items, func(pod corev1.Pod) bool {
		return pod.DeletionTimestamp != nil || !slices.ContainsFunc(pod.Status.Conditions, func(c corev1.PodCondition) bool {
			return c.Type == corev1.PodReady && c.Status == corev1.ConditionTrue
		})
	})
	if len(ready) == 0 {
		return "", fmt.Errorf("no roller pod is ready in namespace %s", f.namespace)
	}
	// At random, so that a replica which only looks ready is not chosen every time.
	return ready[rand.IntN(len(ready))].Name, nil
}

func (f forwarder) dialRoller(ctx context.Context, _ string) (net.Conn, error) {
	pod, err := f.readyPod(ctx)
	if err != nil {
		return nil, err
	}
	return f.dial(ctx, pod, strconv.Itoa(names.RollerPort))
}

// ToPods returns a way to connect to a namespace's pods, by addresses whose hosts begin with their names.
func ToPods(config *rest.Config, namespace string) (func(ctx context.Context, network, address string) (net.Conn, error), error) {
	core, err := corev1client.NewForConfig(config)
	return func(ctx context.Context, _, address string) (net.Conn, error) {
		host, port, err := net.SplitHostPort(address)
		if err != nil {
			return nil, err
		}
		pod, _, _ := strings.Cut(host, ".")
		return forwarder{config, core, namespace}.dial(ctx, pod, port)
	}, err
}

// dial starts a port-forward that lasts as long as the one connection through it.
func (f forwarder) dial(ctx context.Context, pod, port string) (_ net.Conn, err error) {
	stop, ready, ended := make(chan struct{}), make(chan struct{}), make(chan error, 1)
	forward, err := f.portForward(pod, port, stop, ready)
	if err != nil {
		return nil, err
	}
	conn := &forwardedConn{stop: sync.OnceFunc(func() { close(stop) })}
	defer func() {
		if err != nil {
			conn.stop()
		}
	}()
	go func() { ended <- forward.ForwardPorts() }()
	select {
	case <-ctx.Done():
		return nil, ctx.Err()
	case err := <-ended:
		return nil, fmt.Errorf("forwarding a port to pod %s/%s: %w", f.namespace, pod, err)
	case <-ready:
	}
	ports, err := forward.GetPorts()
	if err != nil {
		return nil, err
	}
	if conn.Conn, err = new(net.Dialer).DialContext(ctx, "tcp", net.JoinHostPort(loopback, strconv.Itoa(int(ports[0].Local)))); err != nil {
		return nil, err
	}
	return conn, nil
}

// portForward tries WebSockets and then SPDY, as kubectl does: proxies and API servers differ in which they allow.
func (f forwarder) portForward(pod, port string, stop, ready chan struct{}) (*portforward.PortForwarder, error) {
	url := f.core.RESTClient().Post().Namespace(f.namespace).Resource("pods").Name(pod).SubResource("portforward").URL()
	transport, upgrader, err := spdy.RoundTripperFor(f.config)
	if err != nil {
		return nil, err
	}
	webSocket, err := portforward.NewSPDYOverWebsocketDialer(url, f.config)
	if err != nil {
		return nil, err
	}
	dialer := portforward.NewFallbackDialer(webSocket, spdy.NewDialer(upgrader, &http.Client{Transport: transport}, http.MethodPost, url),
		func(error) bool { return true })
	return portforward.NewOnAddresses(dialer, []string{loopback}, []string{":" + port}, stop, ready, io.Discard, io.Discard)
}

type forwardedConn struct {
	net.Conn
	stop func()
}

func (c *forwardedConn) Close() error {
	defer c.stop()
	return c.Conn.Close()
}
