package main

import "testing"

func TestDomain(t *testing.T) {
	for resolvConf, want := range map[string]string{
		"search ops.svc.k8s.example svc.k8s.example k8s.example\nnameserver 10.0.0.10\n": "k8s.example",
		"search svc.svc.cluster.local svc.cluster.local cluster.local\n":                 "cluster.local",
		"nameserver 192.0.2.1\n": "",
	} {
		if got := domain(resolvConf); got != want {
			t.Errorf("%q: got %q, want %q", resolvConf, got, want)
		}
	}
}
