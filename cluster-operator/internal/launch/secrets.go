package launch

import (
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"k8s.io/client-go/util/cert"
	"software.sslmate.com/src/go-pkcs12"
)

// SecretsDir has a folder for each of the user's Secrets that a plan reads.
const SecretsDir = "/opt/ballast/secrets"

// TrustStorePassword guards nothing, since such a store has only public certificates.
const TrustStorePassword = "changeit"

// Secret is text that is put together in the pod, so that it is in no ConfigMap.
type Secret struct {
	// File is in ScratchDir, and is empty for the server's own settings.
	File string `json:"file,omitempty"`
	// Key is the setting's in that properties file. Without one, the text is the whole file.
	Key    string  `json:"key,omitempty"`
	Pieces []Piece `json:"pieces"`
	// TrustStore turns the whole file from PEM into PKCS #12, with TrustStorePassword.
	TrustStore bool `json:"trustStore,omitempty"`
}

// Piece is plain text, or the values of a Kubernetes Secret.
type Piece struct {
	Text string `json:"text,omitempty"`
	// Secret is the Secret's name, and Keys a pattern for its keys.
	Secret string `json:"secret,omitempty"`
	Keys   string `json:"keys,omitempty"`
	// Quoted makes the value an option's in a JAAS configuration.
	Quoted bool `json:"quoted,omitempty"`
	// Escaped makes it a key or a value in a properties file.
	Escaped bool `json:"escaped,omitempty"`
}

// Source names what a piece reads.
func (p Piece) Source() string { return p.Secret + "/" + p.Keys }

// Among lists the keys that a piece reads of its Secret's data. There must be one.
func (p Piece) Among(data map[string][]byte) ([]string, error) {
	all := slices.Sorted(maps.Keys(data))
	keys := slices.DeleteFunc(slices.Clone(all), func(key string) bool { matches, _ := path.Match(p.Keys, key); return !matches })
	if len(keys) == 0 {
		return nil, fmt.Errorf("the Secret %s has no key %s, only %q", p.Secret, p.Keys, all)
	}
	return keys, nil
}

// Quote writes an option's value for a JAAS configuration.
func Quote(value string) string {
	return `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`, "\r", `\r`).Replace(value) + `"`
}

// Resolve puts the text together from SecretsDir. A byte order mark before a value and a line end after it are dropped,
// since tools add them.
func (s Secret) Resolve(secrets fs.FS) (string, error) {
	var text strings.Builder
	for _, piece := range s.Pieces {
		if text.WriteString(piece.Text); piece.Secret == "" {
			continue
		}
		files, err := fs.Glob(secrets, path.Join(piece.Secret, piece.Keys))
		var values []string
		for _, file := range files {
			if strings.HasPrefix(path.Base(file), "..") { // The kubelet's own.
				continue
			}
			value, err := fs.ReadFile(secrets, file)
			if err != nil {
				return "", err
			}
			values = append(values, strings.TrimRight(strings.TrimPrefix(string(value), "\ufeff"), "\r\n"))
		}
		switch {
		case err != nil || len(values) == 0:
			return "", fmt.Errorf("the Secret %s has no key %s", piece.Secret, piece.Keys)
		case piece.Quoted:
			text.WriteString(Quote(values[0]))
		case piece.Escaped:
			escape(&text, values[0], " =:#!")
		default:
			text.WriteString(strings.Join(values, "\n") + "\n")
		}
	}
	return text.String(), nil
}

// WithSecrets adds the Secrets to the server's settings, and returns the files that hold the others.
func (p *Plan) WithSecrets(server map[string]string, secrets fs.FS) (files map[string]string, _ error) {
	files = map[string]string{}
	for _, secret := range p.Secrets {
		switch text, err := secret.Resolve(secrets); {
		case err != nil:
			return nil, err
		case secret.File == "":
			server[secret.Key] = text
		case secret.TrustStore:
			if files[secret.File], err = trustStore(text); err != nil {
				return nil, fmt.Errorf("making %s: %w", secret.File, err)
			}
		case secret.Key == "":
			files[secret.File] = text
		default:
			files[secret.File] += Properties(map[string]string{secret.Key: text})
		}
	}
	return files, nil
}

func trustStore(text string) (string, error) {
	certificates, err := cert.ParseCertsPEM([]byte(text))
	if err != nil {
		return "", err
	}
	store, err := pkcs12.Modern2023.EncodeTrustStore(certificates, TrustStorePassword)
	return string(store), err
}

// Pieces lists those that the plan reads from Kubernetes Secrets.
func (p *Plan) Pieces() (pieces []Piece) {
	for _, secret := range p.Secrets {
		pieces = append(pieces, secret.Pieces...)
	}
	return slices.DeleteFunc(pieces, func(piece Piece) bool { return piece.Secret == "" })
}

// SecretNames lists, sorted, the Kubernetes Secrets that the plan reads.
func (p *Plan) SecretNames() (names []string) {
	for _, piece := range p.Pieces() {
		names = append(names, piece.Secret)
	}
	return slices.Compact(slices.Sorted(slices.Values(names)))
}
