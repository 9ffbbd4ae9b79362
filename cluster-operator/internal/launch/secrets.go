package launch

import (
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"
)

// SecretsDir has a folder for each of the user's Secrets that a plan reads.
const SecretsDir = "/opt/ballast/secrets"

// Secret is text that is put together in the pod, so that it is in no ConfigMap.
type Secret struct {
	// File is in ScratchDir, and is empty for the server's own settings.
	File string `json:"file,omitempty"`
	// Key is the setting's in that properties file. Without one, the text is the whole file.
	Key    string  `json:"key,omitempty"`
	Pieces []Piece `json:"pieces"`
}

// Piece is plain text, or the values of a Kubernetes Secret.
type Piece struct {
	Text string `json:"text,omitempty"`
	// Secret is the Secret's name, and Keys a pattern for its keys.
	Secret string `json:"secret,omitempty"`
	Keys   string `json:"keys,omitempty"`
	// Quoted makes the value an option's in a JAAS configuration.
	Quoted bool `json:"quoted,omitempty"`
}

// Quote writes an option's value for a JAAS configuration.
func Quote(value string) string {
	return `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`, "\r", `\r`).Replace(value) + `"`
}

// Resolve puts the text together from SecretsDir. A line end after a value is dropped, since most tools add one.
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
			values = append(values, strings.TrimRight(string(value), "\r\n"))
		}
		switch {
		case err != nil || len(values) == 0:
			return "", fmt.Errorf("the Secret %s has no key %s", piece.Secret, piece.Keys)
		case piece.Quoted:
			text.WriteString(Quote(values[0]))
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
		case secret.Key == "":
			files[secret.File] = text
		default:
			files[secret.File] += Properties(map[string]string{secret.Key: text})
		}
	}
	return files, nil
}

// SecretNames lists, sorted, the Kubernetes Secrets that the plan reads.
func (p *Plan) SecretNames() (names []string) {
	for _, secret := range p.Secrets {
		for _, piece := range secret.Pieces {
			if piece.Secret != "" {
				names = append(names, piece.Secret)
			}
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(names)))
}
