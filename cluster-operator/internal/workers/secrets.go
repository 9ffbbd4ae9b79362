package workers

import (
	"crypto/sha256"
	"fmt"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/launch"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/render"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/settings"
)

func anyWorker(w *render.Workers) (render.Node, launch.Plan) {
	n := render.Node{Name: w.Workers() + "-0", Broker: true, Pool: &w.AsKafka().Pools[0]}
	return n, w.Plan(n)
}

// SecretsToRead are all that the workers have in their settings, variables and volumes.
func (r *Resource) SecretsToRead() []string {
	if len(r.Findings.Errors) > 0 {
		return nil
	}
	n, plan := anyWorker(&r.Workers)
	return render.NamedSecrets(r.Pod(n, &plan))
}

// digestSecrets stands for the values that a worker reads only as it starts. Each Secret's UID is in it, so that someone who
// can read only the digest cannot try passwords against it.
func digestSecrets(w *render.Workers, secrets map[string]*corev1.Secret) (string, error) {
	n, plan := anyWorker(w)
	var pieces []launch.Piece
	for _, secret := range plan.Secrets {
		for _, piece := range secret.Pieces {
			if piece.Secret == "" {
				continue
			}
			if pieces = append(pieces, piece); strings.HasSuffix(secret.Key, "ssl.keystore.key") && secrets[piece.Secret] != nil {
				if key := string(secrets[piece.Secret].Data[piece.Keys]); key != "" && !strings.Contains(key, "BEGIN PRIVATE KEY") {
					return "", fmt.Errorf("the key %s of the Secret %s is not an unencrypted PKCS #8 key, the only kind that Kafka reads: "+
						"convert it with openssl pkcs8 -topk8 -nocrypt, or have cert-manager use the encoding PKCS8", piece.Keys, piece.Secret)
				}
			}
		}
	}
	for _, variable := range w.Pod(n, &plan).Spec.Containers[0].Env {
		if from := variable.ValueFrom; from != nil && from.SecretKeyRef != nil {
			if ref := from.SecretKeyRef; !ptr.Deref(ref.Optional, false) || secrets[ref.Name] != nil && secrets[ref.Name].Data[ref.Key] != nil {
				pieces = append(pieces, launch.Piece{Secret: ref.Name, Keys: ref.Key})
			}
		}
	}
	if len(pieces) == 0 {
		return "", nil
	}
	hash := sha256.New()
	for _, piece := range pieces {
		secret := secrets[piece.Secret]
		if secret == nil {
			return "", fmt.Errorf("the Secret %s does not exist", piece.Secret)
		}
		keys, err := piece.Among(secret.Data)
		if err != nil {
			return "", err
		}
		for _, key := range keys {
			fmt.Fprintf(hash, "%s %q\n", secret.UID, secret.Data[key])
		}
	}
	return fmt.Sprintf("%.8x", hash.Sum(nil)), nil
}

// SecretProviders are the workers' names for the provider that reads Secrets from the API server.
func (r *Resource) SecretProviders() []string {
	providers := []string{"strimzisecrets"}
	for key, class := range settings.Texts(r.Kafka.Config) {
		if name, ok := strings.CutPrefix(key, "config.providers."); ok && strings.TrimSpace(class) == render.SecretsProvider {
			providers = append(providers, strings.TrimSuffix(name, ".class"))
		}
	}
	return providers
}
