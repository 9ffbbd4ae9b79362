//go:build lab

package scenarios

import (
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ballast-kafka/ballast/integration/lab"
)

// login is how a client connects, in terms that both kcat and Kafka's Java tools can be given.
type login struct {
	servers string
	// trust turns on TLS.
	trust []byte
	// anyHost is for a node port, whose node's address is in no certificate.
	anyHost        bool
	certificate    *testCertificate
	user, password string
}

func (l login) protocol() string {
	protocol := "PLAINTEXT"
	if l.trust != nil {
		protocol = "SSL"
	}
	if l.user != "" {
		return "SASL_" + protocol
	}
	return protocol
}

func tempFile(t *testing.T, content []byte) string {
	t.Helper()
	file := filepath.Join(t.TempDir(), "file")
	must(t, os.WriteFile(file, content, 0o600))
	return file
}

func (l login) kcat(t *testing.T, input string, args ...string) (string, error) {
	t.Helper()
	options := []string{"security.protocol=" + l.protocol()}
	if l.trust != nil {
		options = append(options, "ssl.ca.location="+tempFile(t, l.trust))
	}
	if l.anyHost {
		options = append(options, "ssl.endpoint.identification.algorithm=none")
	}
	if l.certificate != nil {
		options = append(options, "ssl.certificate.location="+tempFile(t, l.certificate.certPEM), "ssl.key.location="+tempFile(t, l.certificate.keyPEM))
	}
	if l.user != "" {
		options = append(options, "sasl.mechanism=SCRAM-SHA-512", "sasl.username="+l.user, "sasl.password="+l.password)
	}
	for _, option := range options {
		args = append(args, "-X", option)
	}
	return output(exec.CommandContext(t.Context(), "kcat", append(args, "-b", l.servers)...), input)
}

func (l login) java(t *testing.T, input, class string, args ...string) (string, error) {
	t.Helper()
	config := "security.protocol=" + l.protocol() + "\ndefault.api.timeout.ms=20000\nrequest.timeout.ms=10000\n"
	if l.trust != nil {
		config += "ssl.truststore.type=PEM\nssl.truststore.location=" + tempFile(t, l.trust) + "\n"
	}
	if l.anyHost {
		config += "ssl.endpoint.identification.algorithm=\n"
	}
	if l.certificate != nil {
		key, err := x509.MarshalPKCS8PrivateKey(l.certificate.PrivateKey)
		must(t, err)
		store := append(pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key}), l.certificate.certPEM...)
		config += "ssl.keystore.type=PEM\nssl.keystore.location=" + tempFile(t, store) + "\n"
	}
	if l.user != "" {
		config += fmt.Sprintf("sasl.mechanism=SCRAM-SHA-512\nsasl.jaas.config=%s required username=%q password=%q;\n",
			"org.apache.kafka.common.security.scram.ScramLoginModule", l.user, l.password)
	}
	tool, err := lab.KafkaTool(t.Context(), "4.4.0", class, append(args, "--bootstrap-server", l.servers, "--command-config", tempFile(t, []byte(config)))...)
	must(t, err)
	return output(tool, input)
}

func output(command *exec.Cmd, input string) (string, error) {
	command.Stdin = strings.NewReader(input)
	out, err := command.CombinedOutput()
	if err != nil {
		err = fmt.Errorf("%w: %s", err, out)
	}
	return string(out), err
}
