// Command ballast-lag serves one cluster's consumer lag to Prometheus. It asks Kafka at each scrape.
package main

import (
	"context"
	"flag"
	"log"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"time"

	"golang.org/x/sync/singleflight"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/admin"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/lag"
	"github.com/ballast-kafka/ballast/services/kafka"
	"github.com/ballast-kafka/ballast/services/names"
)

// readTimeout is below the ten seconds that Prometheus waits by default.
const readTimeout = 9 * time.Second

type exporter struct {
	namespace, cluster, certs string
	// brokers are a few pods to ask first.
	brokers []string
	filter  lag.Filter
	idle    bool
	// reads lets scrapes that overlap share one.
	reads singleflight.Group
}

func main() {
	var e exporter
	flag.StringVar(&e.namespace, "namespace", "", "the Kafka's namespace")
	flag.StringVar(&e.cluster, "cluster", "", "the Kafka's name")
	flag.StringVar(&e.certs, "certs", "", "the folder with the keys of the operator's Secret for the cluster")
	flag.BoolVar(&e.idle, "show-all-offsets", true, "also show the offsets of groups that have no member")
	listen, brokers := flag.String("listen", ":9404", "where to serve /metrics"), flag.String("brokers", "", "the pods to ask first, with commas between them")
	topics, notTopics := flag.String("topics", "", "a regular expression for the topics to show"), flag.String("exclude-topics", "", "one for those to leave out")
	groups, notGroups := flag.String("groups", "", "a regular expression for the groups to show"), flag.String("exclude-groups", "", "one for those to leave out")
	flag.Parse()
	var err error
	if e.filter, err = lag.NewFilter(*topics, *notTopics, *groups, *notGroups); err != nil {
		log.Fatal(err)
	}
	e.brokers = strings.Split(*brokers, ",")
	mux := http.NewServeMux()
	mux.Handle("GET /metrics", &e)
	server := &http.Server{Addr: *listen, Handler: mux, ReadHeaderTimeout: readTimeout, WriteTimeout: time.Minute}
	log.Fatal(server.ListenAndServe())
}

func (e *exporter) ServeHTTP(w http.ResponseWriter, _ *http.Request) {
	answer, err, _ := e.reads.Do("", func() (any, error) { return e.read() })
	if err != nil {
		log.Print(err)
	}
	snapshot, _ := answer.(*lag.Snapshot)
	if snapshot == nil {
		http.Error(w, "Kafka cannot be read: "+err.Error(), http.StatusServiceUnavailable)
		return
	}
	w.Header().Set("Content-Type", "text/plain; version=0.0.4; charset=utf-8")
	if err := snapshot.Write(w, e.idle); err != nil {
		log.Print(err)
	}
}

// read loads the certificate each time, since it is renewed.
func (e *exporter) read() (*lag.Snapshot, error) {
	ctx, cancel := context.WithTimeout(context.Background(), readTimeout)
	defer cancel()
	secret := map[string][]byte{}
	for _, key := range []string{names.OperatorCertKey, names.OperatorKeyKey, names.OperatorTrustKey} {
		var err error
		if secret[key], err = os.ReadFile(filepath.Join(e.certs, key)); err != nil {
			return nil, err
		}
	}
	dialer, err := kafka.NewDialer(e.namespace, e.cluster, secret)
	if err != nil {
		return nil, err
	}
	// A broker that has frozen must leave time for the others.
	dialer.Connect = func(ctx context.Context, network, address string) (net.Conn, error) {
		return (&net.Dialer{Timeout: readTimeout / 3}).DialContext(ctx, network, address)
	}
	session, err := admin.Open(ctx, dialer, e.brokers)
	if err != nil {
		return nil, err
	}
	defer session.Close()
	return lag.Read(ctx, session, e.filter)
}
