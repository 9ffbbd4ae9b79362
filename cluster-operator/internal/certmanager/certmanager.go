// Package certmanager translates between package pki and cert-manager's CertificateRequest. The objects are unstructured,
// so that the operator needs neither cert-manager's module nor its CRDs.
package certmanager

import (
	"cmp"
	"encoding/base64"
	"fmt"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/pki"
)

var kind = schema.GroupVersionKind{Group: "cert-manager.io", Version: "v1", Kind: "CertificateRequest"}

// NotInstalled is the answer to every request where Kubernetes does not know the kind.
var NotInstalled = pki.Answer{APIMissing: true, Message: fmt.Sprintf("Kubernetes has no %s of %s: install cert-manager", kind.Kind, kind.GroupVersion())}

// NewList returns an empty list of CertificateRequests.
func NewList() *unstructured.UnstructuredList {
	list := &unstructured.UnstructuredList{}
	list.SetGroupVersionKind(kind.GroupVersion().WithKind(kind.Kind + "List"))
	return list
}

// Object is a request's CertificateRequest.
func Object(request pki.Request, namespace string, labels map[string]string, owner metav1.OwnerReference) *unstructured.Unstructured {
	usages := make([]any, len(request.Usages))
	for i, usage := range request.Usages {
		usages[i] = usage
	}
	object := &unstructured.Unstructured{Object: map[string]any{"spec": map[string]any{
		"issuerRef": map[string]any{"group": request.Issuer.Group, "kind": request.Issuer.Kind, "name": request.Issuer.Name},
		"request":   base64.StdEncoding.EncodeToString(request.CSR), "duration": request.Duration.String(), "usages": usages,
	}}}
	object.SetGroupVersionKind(kind)
	object.SetNamespace(namespace)
	object.SetName(request.Name)
	object.SetLabels(labels)
	object.SetOwnerReferences([]metav1.OwnerReference{owner})
	return object
}

type condition struct {
	Type    string `json:"type"`
	Status  string `json:"status"`
	Reason  string `json:"reason"`
	Message string `json:"message"`
}

// AnswerOf reads a CertificateRequest's status.
func AnswerOf(object *unstructured.Unstructured) pki.Answer {
	var request struct {
		Status struct {
			Conditions  []condition `json:"conditions"`
			Certificate []byte      `json:"certificate"`
			CA          []byte      `json:"ca"`
		} `json:"status"`
	}
	if err := runtime.DefaultUnstructuredConverter.FromUnstructured(object.Object, &request); err != nil {
		return pki.Answer{Refused: true, Message: fmt.Sprintf("its status cannot be read: %v", err)}
	}
	var ready condition
	var approved bool
	for _, c := range request.Status.Conditions {
		switch {
		case c.Type == "Ready":
			ready = c
		case c.Status != "True":
		case c.Type == "Denied", c.Type == "InvalidRequest":
			return pki.Answer{Refused: true, Message: c.Type + ": " + cmp.Or(c.Message, c.Reason)}
		case c.Type == "Approved":
			approved = true
		}
	}
	switch {
	case ready.Status == "True":
		return pki.Answer{Certificate: request.Status.Certificate, CA: request.Status.CA}
	case ready.Type != "":
		return pki.Answer{Refused: ready.Reason == "Failed" || ready.Reason == "Denied", Message: ready.Reason + ": " + ready.Message}
	case approved:
		return pki.Answer{Message: "it is approved, and no issuer has taken it up; is the controller of that kind of issuer running?"}
	}
	return pki.Answer{Message: "nothing has approved it; is cert-manager running, and does a policy cover the request?"}
}
