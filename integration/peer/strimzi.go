// Package peer installs a real Strimzi in the lab, from a folder as docs/development.md describes it.
package peer

import (
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	certutil "k8s.io/client-go/util/cert"

	"github.com/ballast-kafka/ballast/integration/cluster"
)

const (
	// Namespace has Strimzi's operator, and is the one that it watches.
	Namespace = "kafka"
	// Cleaner names the Drain Cleaner's namespace, Service and Secret.
	Cleaner = "strimzi-drain-cleaner"
)

// Strimzi is one release's files.
type Strimzi struct {
	archives          []string
	operator, cleaner string
}

// Open reads a release's folder.
func Open(folder string) (Strimzi, error) {
	archives, _ := filepath.Glob(filepath.Join(folder, "images", "*.tar")) // The pattern is well formed.
	operator, operatorErr := installFiles(folder, "cluster-operator")
	cleaner, cleanerErr := installFiles(folder, "drain-cleaner")
	if len(archives) == 0 || operator == "" {
		return Strimzi{}, fmt.Errorf("%q needs images/*.tar and install/cluster-operator/*.yaml", folder)
	}
	return Strimzi{archives, strings.ReplaceAll(operator, "namespace: myproject", "namespace: "+Namespace), cleaner}, errors.Join(operatorErr, cleanerErr)
}

func installFiles(folder, part string) (manifest string, _ error) {
	files, _ := filepath.Glob(filepath.Join(folder, "install", part, "*.yaml"))
	for _, file := range files {
		text, err := os.ReadFile(file)
		if err != nil {
			return "", err
		}
		manifest += "---\n" + string(text) + "\n"
	}
	return manifest, nil
}

// Install needs a lab without Strimzi's CRDs. Connect again afterwards, as they decide which version is spoken.
func (s Strimzi) Install(ctx context.Context, kube *cluster.Kube) error {
	for _, archive := range s.archives {
		if err := kube.Lab.Load(ctx, archive); err != nil {
			return err
		}
	}
	if err := kube.Create(ctx, &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: Namespace}}); err != nil {
		return err
	}
	if _, err := cluster.Kubectl(ctx, s.operator, "create", "-n", Namespace, "-f", "-"); err != nil {
		return err
	}
	if _, err := cluster.Kubectl(ctx, "", "wait", "--for=condition=Established", "crd", "--all"); err != nil || s.cleaner == "" {
		return err
	}
	chain, key, err := certutil.GenerateSelfSignedCertKey(Cleaner+"."+Cleaner+".svc", nil, nil)
	if err != nil {
		return err
	}
	trusting := strings.Replace(s.cleaner, "caBundle: Cg==", "caBundle: "+base64.StdEncoding.EncodeToString(chain), 1)
	if _, err := cluster.Kubectl(ctx, trusting, "create", "-f", "-"); err != nil {
		return err
	}
	secret := &corev1.Secret{
		ObjectMeta: metav1.ObjectMeta{Namespace: Cleaner, Name: Cleaner}, Type: corev1.SecretTypeTLS,
		Data: map[string][]byte{corev1.TLSCertKey: chain, corev1.TLSPrivateKeyKey: key},
	}
	if err := kube.Create(ctx, secret); err != nil {
		return err
	}
	_, err = cluster.Kubectl(ctx, "", "rollout", "status", "deployment", "-n", Cleaner, "--timeout", cluster.Patience.String())
	return err
}

// Remove deletes what Install made, the CRDs included, but for the Namespace.
func (s Strimzi) Remove(ctx context.Context) error {
	_, err := cluster.Kubectl(ctx, s.operator, "delete", "--ignore-not-found", "-n", Namespace, "-f", "-")
	if err == nil && s.cleaner != "" {
		_, err = cluster.Kubectl(ctx, s.cleaner, "delete", "--ignore-not-found", "-f", "-")
	}
	return err
}
