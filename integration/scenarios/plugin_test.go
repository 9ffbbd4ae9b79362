//go:build lab

package scenarios

import (
	"context"
	"encoding/json"
	"errors"
	"os/exec"
	"strings"
	"testing"

	"k8s.io/client-go/tools/clientcmd"

	"github.com/ballast-kafka/ballast/integration/cluster"
	"github.com/ballast-kafka/ballast/integration/lab"
)

func TestPlugin(t *testing.T) {
	c := shared(t)
	config, err := clientcmd.BuildConfigFromFlags("", kube.Lab.Kubeconfig())
	must(t, err)
	if config.BearerToken != "" || config.BearerTokenFile != "" || config.ExecProvider != nil {
		t.Fatal("the lab's kubeconfig holds more than a certificate")
	}
	const pod = "my-cluster-broker-1"
	ballast := func(code int, line string, parts ...string) string {
		t.Helper()
		out, err := cluster.Kubectl(t.Context(), "", strings.Fields("ballast "+line+" -n "+c.Namespace)...)
		text, got := out, 0
		if exit, ok := errors.AsType[*exec.ExitError](err); ok {
			text, got = err.Error(), exit.ExitCode()
		}
		t.Logf("kubectl ballast %s\n%s", line, text)
		if got != code {
			t.Fatalf("exit code %d, want %d", got, code)
		}
		expect(t, contains(text, parts...))
		return out
	}
	undo(t, func(ctx context.Context) error {
		_, cancelErr := cluster.Kubectl(ctx, "", "ballast", "cancel", c.Name, "-n", c.Namespace)
		_, err := cluster.Kubectl(ctx, "", "ballast", "resume", c.Name, "-n", c.Namespace)
		return errors.Join(cancelErr, err)
	})
	run := record(t, c)

	ballast(0, "status", append(podNames(t, c), "6 of 6 pods in sync", "controller(active)")...)
	ballast(0, "plan my-cluster --pool broker", pod)
	ballast(0, "plan --node node-2 -A", podNames(t, c, "node-2")...)
	ballast(1, "status my-custer", "my-custer")
	ballast(1, "roll my-cluster --pod my-cluster-broker-9", "my-cluster-broker-9")
	ballast(1, "roll my-cluster --force --service-account ballast-cli", "kafkarolls/force")
	ballast(0, "plan my-cluster --force --pod "+pod, pod)

	// The chart's Role is all that a person needs, in order to look.
	ballast(1, "status my-cluster --as newcomer", "forbidden")
	kubectl(t, "create", "rolebinding", "newcomer", "-n", lab.Namespace, "--role=ballast-cli-user", "--user=newcomer")
	undo(t, func(ctx context.Context) error {
		_, err := cluster.Kubectl(ctx, "", "delete", "rolebinding", "newcomer", "-n", lab.Namespace)
		return err
	})
	ballast(0, "status my-cluster --as newcomer", pod)
	ballast(1, "roll my-cluster --force --as newcomer", "ballast-cli-force")

	ballast(0, "pause my-cluster", "paused")
	ballast(3, "plan my-cluster", "Paused")
	ballast(5, "roll my-cluster --pool broker --timeout 2s", "Paused", "goes on")
	ballast(0, "status my-cluster", "rollouts: paused", "Blocked")
	ballast(0, "cancel my-cluster", "Cancelled")
	ballast(0, "resume my-cluster", "always")

	// The roll and its progress outlive both replicas of the roller.
	roll := cluster.Start(t.Context(), "kubectl", "ballast", "roll", c.Name, "-n", c.Namespace, "--pod", pod, "--reason", "trying the plugin")
	eventually(t, func() error { return contains(roll.Output(), "St") })
	kubectl(t, "delete", "pods", "-n", lab.Namespace, "-l", "app.kubernetes.io/component=roller", "--wait=false")
	_, err = roll.Wait()
	must(t, err)
	t.Log(roll.Output())
	expect(t, contains(roll.Output(), "Done", "1 pod restarted"))

	var history struct {
		Rolls []struct{ Reason, OnBehalfOf string }
	}
	must(t, json.Unmarshal([]byte(ballast(0, "history my-cluster --limit 1 -o json")), &history))
	me := kubectl(t, "auth", "whoami", "-o", "jsonpath={.status.userInfo.username}")
	if len(history.Rolls) != 1 || history.Rolls[0].Reason != "trying the plugin" || history.Rolls[0].OnBehalfOf != me {
		t.Errorf("the newest roll is %+v", history.Rolls)
	}
	ballast(0, "history --limit 2", "trying the plugin", "Withdrawn")
	expect(t, contains(kubectl(t, "ballast", "__complete", "roll", c.Name, "-n", c.Namespace, "--pod", ""), pod))
	verify(t, c, run, pod)
}
