package named

import (
	"bytes"
	"context"
	"crypto/sha256"
	"fmt"

	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/util/cert"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/render"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
)

// Digests is render.Files.Digests. The error names a Secret without which no node could start.
func (o *Objects) Digests(ctx context.Context, kafka types.NamespacedName, spec *strimzi.Nodes) (digests map[string]string, _ error) {
	certificates, others := render.UsersSecrets(spec)
	for i, piece := range append(certificates, others...) {
		if piece.Secret == "" {
			continue // Validation reports it.
		}
		secret, err := o.Secret(ctx, kafka, piece.Secret)
		if err != nil {
			return nil, fmt.Errorf("reading a Secret that spec.kafka names: %w", err)
		}
		keys, err := piece.Among(secret.Data)
		if err != nil {
			return nil, err
		}
		hash, isPublic := sha256.New(), i < len(certificates)
		if !isPublic {
			// Someone who can read only the digest then cannot try passwords against it.
			hash.Write([]byte(secret.UID))
		}
		for _, key := range keys {
			if _, err := cert.ParseCertsPEM(bytes.TrimPrefix(secret.Data[key], []byte("\ufeff"))); err != nil && isPublic {
				return nil, fmt.Errorf("the key %s of the Secret %s is to hold certificates as PEM: %w", key, piece.Secret, err)
			}
			fmt.Fprintf(hash, "%q\n", secret.Data[key])
		}
		if digests == nil {
			digests = map[string]string{}
		}
		digests[piece.Source()] = fmt.Sprintf("%.8x", hash.Sum(nil))
	}
	return digests, nil
}
