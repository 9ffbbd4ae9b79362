//go:build lab

package scenarios

import (
	"fmt"
	"testing"
)

// Each fact here is one of the official image's that Ballast's pods must allow for. The lab's image has to show it too,
// or the other scenarios would pass on pods that fail for users.
func TestTheKafkaImageIsLikeTheOfficialOne(t *testing.T) {
	t.Parallel()
	pod := func(name, user string) string {
		return fmt.Sprintf(`
apiVersion: v1
kind: Pod
metadata: {name: %s}
spec:
  restartPolicy: Never
  securityContext: {%s runAsNonRoot: true, seccompProfile: {type: RuntimeDefault}}
  dnsConfig: {options: [{name: ndots, value: "2"}]}
  containers:
    - name: facts
      image: docker.io/apache/kafka:4.4.0
      securityContext: {allowPrivilegeEscalation: false, readOnlyRootFilesystem: true, capabilities: {drop: [ALL]}}
      command:
        - sh
        - -c
        - |
          id
          java -XX:-NeverActAsServerClassMachine -XX:ActiveProcessorCount=1 -Xmx4g -Xlog:gc -version
          for name in kubernetes.default kubernetes.default.svc; do
            keytool -printcert -sslserver $name:443 >/dev/null && echo "$name is found" || echo "$name is not found"
          done
          echo done
`, name, user)
	}
	c := create(t, "image", pod("numbered", "runAsUser: 1000,")+"---"+pod("unnumbered", ""))

	var facts string
	eventually(t, func() error {
		if phase := kubectl(t, "get", "pod/numbered", "-n", c.Namespace, "-o", "jsonpath={.status.phase}"); phase != "Succeeded" {
			return fmt.Errorf("the pod is %s", phase)
		}
		facts = kubectl(t, "logs", "numbered", "-n", c.Namespace)
		return nil
	})
	expect(t, contains(facts, "uid=1000(appuser) gid=1000(appuser)", `version "21.`,
		// Left to itself, Java takes this collector on one CPU, whatever the heap.
		"Using Serial",
		// musl does not use the search list for a name with ndots dots.
		"kubernetes.default is found", "kubernetes.default.svc is not found"))

	// The image gives its user by name, so the kubelet cannot tell that it is not root.
	eventually(t, func() error {
		return contains(kubectl(t, "get", "pod/unnumbered", "-n", c.Namespace, "-o", "jsonpath={.status.containerStatuses}"), "non-numeric user (appuser)")
	})
}
