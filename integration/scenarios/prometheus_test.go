//go:build lab

package scenarios

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/ballast-kafka/ballast/integration/cluster"
	"github.com/ballast-kafka/ballast/integration/faults"
)

// prometheus is a real one, which scrapes the operator and has the chart's alerts, each with a hold of one second.
type prometheus struct{ url string }

func startPrometheus(t *testing.T) prometheus {
	t.Helper()
	rules, err := os.ReadFile(filepath.Join(kube.Lab.Source, "charts", "ballast", "files", "alerts.yaml"))
	must(t, err)
	operator, err := faults.Leader(t.Context(), kube, "cluster-operator")
	must(t, err)
	config := fmt.Appendf(nil, "global: {scrape_interval: 1s, evaluation_interval: 1s}\nrule_files: [%q]\n"+
		"scrape_configs: [{job_name: ballast, honor_labels: true, static_configs: [{targets: [%q]}]}]",
		tempFile(t, regexp.MustCompile(`for: \d+m`).ReplaceAll(rules, []byte("for: 1s"))), operator.Status.PodIP+":8080")
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	must(t, listener.Close())
	args := []string{"--config.file=" + tempFile(t, config), "--storage.tsdb.path=" + t.TempDir(), "--web.listen-address=" + listener.Addr().String()}
	ctx, stop := context.WithCancel(t.Context())
	server := cluster.Start(ctx, "prometheus", args...)
	t.Cleanup(func() { stop(); <-server.Done() })
	return prometheus{"http://" + listener.Addr().String()}
}

// awaitAlert waits until an alert fires for the cluster, with these further labels.
func (p prometheus) awaitAlert(t *testing.T, c *cluster.Cluster, alert, labels string) {
	t.Helper()
	query := fmt.Sprintf(`ALERTS{alertname=%q, alertstate="firing", namespace=%q, cluster=%q, %s}`, alert, c.Namespace, c.Name, labels)
	eventually(t, func() error {
		response, err := http.PostForm(p.url+"/api/v1/query", url.Values{"query": {query}})
		if err != nil {
			return err
		}
		defer response.Body.Close()
		answer, err := io.ReadAll(response.Body)
		return errors.Join(err, contains(string(answer), `"alertname":"`+alert))
	})
}
