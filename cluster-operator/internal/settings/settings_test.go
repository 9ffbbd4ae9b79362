package settings

import (
	"strings"
	"testing"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
)

func TestText(t *testing.T) {
	for raw, want := range map[string]string{
		`"a b"`: "a b", `""`: "", `true`: "true", `-1`: "-1", `9223372036854775807`: "9223372036854775807", `0.25`: "0.25",
		`1e+06`: "1000000", `1e-7`: "0.0000001", `["a", 1]`: "a,1", `[]`: "",
		`9223372036854776000`: "error: is a number too large", `null`: "error: has no value", ``: "error: has no value", `{"a": 1}`: "error: is a map",
	} {
		got, err := Text(apiextensionsv1.JSON{Raw: []byte(raw)})
		if err != nil && !strings.HasPrefix("error: "+err.Error(), want) || err == nil && got != want {
			t.Errorf("%s: got %q, %v; want %q", raw, got, err, want)
		}
	}
}

func TestForbidden(t *testing.T) {
	for key, want := range map[string]bool{
		"listeners": true, "Advertised.Listeners": true, "log.dirs": true, "super.users": true, "controller.quorum.voters": true,
		"ssl.keystore.location": true, "listener.name.a-9092.ssl.client.auth": true, "ssl.protocol.extra": true,
		"ssl.cipher.suites": false, "controller.quorum.fetch.timeout.ms": false, "broker.session.timeout.ms": false,
		"listener.name.a-9092.max.connections": false, "log.retention.ms": false, "controlled.shutdown.enable": false,
	} {
		if Forbidden(key) != want {
			t.Errorf("Forbidden(%q) is not %t", key, want)
		}
	}
}

func TestHeapBytes(t *testing.T) {
	for size, want := range map[string]int64{"512m": 512 << 20, "2G": 2 << 30, "1024": 1024, "2Gi": 0, "1.5g": 0, "-1g": 0, "99999999999999g": 0} {
		if got, err := HeapBytes(size); got != want || (err != nil) != (want == 0) {
			t.Errorf("%s: got %d, %v", size, got, err)
		}
	}
}
