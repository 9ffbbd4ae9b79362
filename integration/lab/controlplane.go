package lab

import (
	"context"
	"errors"
	"time"
)

const kubeadmConfig = `apiVersion: kubeadm.k8s.io/v1beta4
kind: InitConfiguration
localAPIEndpoint: {advertiseAddress: ` + Gateway + `}
nodeRegistration: {name: control-plane, criSocket: "unix:///none"}
---
apiVersion: kubeadm.k8s.io/v1beta4
kind: ClusterConfiguration
clusterName: ballast-lab
kubernetesVersion: 1.34.3
encryptionAlgorithm: ECDSA-P256
networking: {serviceSubnet: ` + serviceRange + `, dnsDomain: ` + Domain + `}
apiServer: {certSANs: [127.0.0.1]}
`

const auditPolicy = `apiVersion: audit.k8s.io/v1
kind: Policy
omitStages: [RequestReceived]
rules:
  - level: None
    resources: [{group: coordination.k8s.io}]
  - level: Metadata
    verbs: [create, update, patch, delete, deletecollection]
`

func (l *Lab) startControlPlane(ctx context.Context) error {
	// Answers live for a second, since pods change their addresses at every restart. Other names do not exist.
	corefile := Domain + ` in-addr.arpa {
  bind ` + Gateway + `
  kubernetes ` + Domain + ` in-addr.arpa {
    kubeconfig super-admin.conf kubernetes-super-admin@ballast-lab
    ttl 1
  }
}
. {
  bind ` + Gateway + `
  template ANY ANY {
    rcode NXDOMAIN
  }
}
`
	err := errors.Join(
		l.write("kubeadm.yaml", kubeadmConfig+"certificatesDir: "+l.Path("pki")+"\n"),
		l.write("audit-policy.yaml", auditPolicy),
		l.write("Corefile", corefile))
	if err != nil {
		return err
	}
	config := "--config=" + l.Path("kubeadm.yaml")
	err = run(
		l.inNetwork(ctx, "kubeadm", "init", "phase", "certs", "all", config),
		l.inNetwork(ctx, "kubeadm", "init", "phase", "kubeconfig", "super-admin", config, "--kubeconfig-dir", l.Dir))
	if err != nil {
		return err
	}
	err = l.daemon("etcd", "--data-dir=etcd", "--unsafe-no-fsync", "--logger=zap",
		"--listen-client-urls=http://127.0.0.1:2379", "--advertise-client-urls=http://127.0.0.1:2379")
	if err := errors.Join(err, l.startAPIServer(ctx)); err != nil {
		return err
	}
	return errors.Join(
		l.daemon("kube-controller-manager", "--kubeconfig=super-admin.conf", "--leader-elect=false", "--secure-port=0",
			"--root-ca-file=pki/ca.crt", "--service-account-private-key-file=pki/sa.key", "--flex-volume-plugin-dir=flex",
			"--kube-api-qps=200", "--kube-api-burst=400", "--pvclaimbinder-sync-period=2s"),
		l.daemon("kube-scheduler", "--kubeconfig=super-admin.conf", "--leader-elect=false", "--secure-port=0"),
		l.daemon("coredns", "-conf=Corefile"))
}

func (l *Lab) startAPIServer(ctx context.Context) error {
	err := l.daemon("kube-apiserver", "--etcd-servers=http://127.0.0.1:2379", "--advertise-address="+Gateway,
		"--tls-cert-file=pki/apiserver.crt", "--tls-private-key-file=pki/apiserver.key", "--client-ca-file=pki/ca.crt",
		"--service-account-issuer=https://kubernetes.default.svc."+Domain,
		"--service-account-key-file=pki/sa.pub", "--service-account-signing-key-file=pki/sa.key",
		"--service-cluster-ip-range="+serviceRange, "--authorization-mode=RBAC",
		"--enable-admission-plugins=OwnerReferencesPermissionEnforcement",
		// This etcd cannot stream lists. Go's client falls back by itself, and Strimzi's only if it is told at once.
		"--feature-gates=WatchList=false",
		"--enable-aggregator-routing", "--kubelet-preferred-address-types=InternalIP",
		"--audit-policy-file=audit-policy.yaml", "--audit-log-path="+l.AuditLog(), "--audit-log-maxsize=10000")
	if err != nil {
		return err
	}
	err = poll(ctx, 3*time.Minute, func() error {
		if l.pid("etcd") == 0 || l.pid("kube-apiserver") == 0 {
			return nil // The next call reports it, without the wait.
		}
		return run(l.inNetwork(ctx, "kubectl", "get", "--raw", "/readyz"))
	})
	return errors.Join(err, run(l.inNetwork(ctx, "kubectl", "get", "--raw", "/readyz")))
}

// daemon starts a part of the control plane, ahead of other work on the machine: leases lapse if it is starved.
func (l *Lab) daemon(program string, args ...string) error {
	return l.launch(program, l.inNetwork(context.Background(), append([]string{"nice", "-n", "-5", program}, args...)...))
}
