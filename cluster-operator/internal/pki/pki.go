// Package pki decides what a cluster's certificate Secrets should hold. It does no I/O, and keeps no state of its own:
// Next looks at the Secrets and the pods and returns the writes that are due, so it resumes wherever it was stopped.
//
// Kafka reloads the certificates of its listeners, but not those of its Raft client. So a node is restarted for what it
// shows to other nodes or accepts from them, and reloads everything else.
//
// With a cert-manager issuer in the cluster CA's place, Next also returns the requests to make, and is given the answers.
package pki

import (
	"bytes"
	"maps"
	"slices"
	"time"
)

// Secret is the part of a Kubernetes Secret that matters here. The zero value is one that does not exist.
type Secret struct {
	Data        map[string][]byte
	Annotations map[string]string
}

func (s Secret) clone() Secret {
	clone := Secret{Data: map[string][]byte{}, Annotations: map[string]string{}}
	maps.Copy(clone.Data, s.Data)
	maps.Copy(clone.Annotations, s.Annotations)
	return clone
}

func (s Secret) equal(other Secret) bool {
	return maps.EqualFunc(s.Data, other.Data, bytes.Equal) && maps.Equal(s.Annotations, other.Annotations)
}

// Node is a Kafka node. Its Secret has its name.
type Node struct {
	Name   string
	Broker bool
	// Hosts are the DNS names and IP addresses that its certificate must have.
	Hosts []string
	// PodUID is empty if there is no pod. It must have been read after the Secrets.
	PodUID string
	// Created is when the pod was.
	Created time.Time
	Ready   bool
	// Current says that the pod is on its wanted revision.
	Current bool
	// Inherited says that the node may still start as Strimzi made it, from keys of the Secret that must then not change.
	// Replaced says that its pod is Ballast's all the same, on trial.
	Inherited, Replaced bool
}

// Listener is one that serves the user's own certificate.
type Listener struct {
	Name string
	// Source says, for messages, where Chain and Key come from.
	Source     string
	Chain, Key []byte
}

// State is all that Next depends on.
type State struct {
	Now        time.Time
	WindowOpen bool
	// SpecOnHold says that the spec cannot be put into effect. Certificates are still renewed, with the names that they have.
	SpecOnHold bool

	Cluster              string
	ClusterCA, ClientsCA Policy
	Keys                 Keys
	Nodes                []Node
	Listeners            []Listener
	// Secrets holds, by name, those of SecretNames that exist.
	Secrets map[string]Secret

	Issuer IssuerChoice
	// Answers are by the name of their Request.
	Answers map[string]Answer
}

// Write replaces a Secret's data and annotations, provided that it has not changed since it was read.
type Write struct {
	Name   string
	Secret Secret
	// Event is set for a step that users should hear of.
	Event *Notice
}

// Notice is something to tell the user.
type Notice struct{ Reason, Message string }

// Step is what is due now.
type Step struct {
	// Writes are safe to stop at any point. After them, read the state again and ask for the next step. The fields
	// below are complete only when there are none.
	Writes []Write
	// Restarts are the nodes whose pods must restart.
	Restarts []Restart
	// Reloads are the nodes that have not been seen to serve what their Secrets hold.
	Reloads []Reload
	// Trust is the PEM bundle with which clients can verify every node.
	Trust []byte
	// ListenerChains holds, by listener, the chain of the user's own certificate.
	ListenerChains map[string][]byte
	// Expiries holds when the two CAs, each listener's own certificate, and the first of those that nodes hold expire.
	Expiries map[string]time.Time
	Warnings []Notice
	// Failure says that nodes hold certificates that have expired, or whose CA is lost.
	Failure *Notice
	// Hold says why no pod may be given new settings yet.
	Hold *Notice
	// Requests are all that should exist. Only a cluster that UsesIssuer has any.
	Requests   []Request
	UsesIssuer bool
}

// SecretNames lists the Secrets that Next reads.
func (s *State) SecretNames() []string {
	cluster, clients := s.clusterCA(), s.clientsCA()
	all := []string{cluster.keySecret, cluster.certSecret(), clients.keySecret, clients.certSecret(), s.operatorSecret(), s.bundleSecret()}
	for _, node := range s.Nodes {
		all = append(all, node.Name)
	}
	return all
}

// PolicyOf returns the policy of the CA that a Secret belongs to, and the zero value for any other Secret.
func (s *State) PolicyOf(secret string) Policy {
	for _, ca := range []authority{s.clusterCA(), s.clientsCA()} {
		if secret == ca.keySecret || secret == ca.certSecret() {
			return ca.Policy
		}
	}
	return Policy{}
}

// ClusterCACertSecret is the Secret from which clients take the cluster CA.
func (s *State) ClusterCACertSecret() string { return s.clusterCA().certSecret() }

func (s *State) bundleSecret() string { return s.Cluster + "-trustbundle" }

// planner gathers one Step.
type planner struct {
	*State
	Step
}

// Next returns the next step. The error says why a node cannot be given certificates at all; trouble that leaves the
// nodes with what they have is a warning.
func Next(state *State) (Step, error) {
	p := &planner{State: state}
	err := p.plan()
	return p.Step, err
}

func (p *planner) plan() error {
	peers := p.peers()
	for _, peer := range peers {
		p.recordPod(peer)
	}
	cluster, clients := p.clusterCA(), p.clientsCA()
	// A second new key would leave clients that still trust only the first CA behind.
	cluster.busy = len(peers[0].trust) > 1 || len(former(p.Secrets[cluster.certSecret()]).unexpired(p.Now)) > 0
	cluster.frozen = slices.ContainsFunc(p.Nodes, func(n Node) bool { return n.Inherited })
	clients.frozen = cluster.frozen
	external := p.signer(cluster, peers)
	cluster.external = external != nil
	for _, ca := range []authority{cluster, clients} {
		if err := p.maintain(ca); err != nil {
			return err
		}
	}
	if len(p.Writes) > 0 {
		return nil
	}
	if cluster.external {
		return p.distributeIssued(external, cluster, clients, peers)
	}
	return p.distribute(cluster, clients, peers)
}

func (p *planner) write(name string, secret Secret, event *Notice) {
	if !secret.equal(p.Secrets[name]) {
		p.Writes = append(p.Writes, Write{name, secret, event})
	}
}

func (p *planner) warn(reason, message string) {
	p.Warnings = append(p.Warnings, Notice{reason, message})
}

func stamp(t time.Time) string { return t.UTC().Format(time.RFC3339) }
