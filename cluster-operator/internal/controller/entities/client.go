package entities

import (
	"bytes"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/pki"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/typo"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/users"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
	"github.com/ballast-kafka/ballast/services/names"
)

// Reasons for which a user works, and its Secret does not say how to connect.
const reasonListener, reasonListenerPending = "ListenerUnusable", "ListenerPending"

var clientKeys = []string{users.BootstrapKey, users.ClusterCAKey, users.PropertiesKey}

func wantsClientData(user *strimzi.KafkaUser) bool {
	_, set := user.Annotations[names.AnnotationClientListener]
	return set
}

// withClientData adds to a user's credentials what a client needs to connect, if the user has asked for that. While the
// listener is not known, or the annotation seems misspelt, the Secret keeps what it has.
func withClientData(c userCluster, user *strimzi.KafkaUser, unknown []typo.Field, credentials, have map[string][]byte) (map[string][]byte, error) {
	misspelt := slices.ContainsFunc(unknown, func(f typo.Field) bool { return strings.HasSuffix(f.Meant, names.AnnotationClientListener) })
	if !wantsClientData(user) {
		if misspelt {
			return withOldClientData(credentials, have), nil
		}
		return credentials, nil
	}
	data, err := clientData(c, user, credentials)
	if err != nil {
		return withOldClientData(credentials, have), fmt.Errorf("metadata.annotations.%s: %w", names.AnnotationClientListener, err)
	}
	maps.Copy(data, credentials)
	return data, nil
}

func clientData(c userCluster, user *strimzi.KafkaUser, data map[string][]byte) (map[string][]byte, error) {
	kind := user.Spec.Authentication.Type
	listener, err := users.ClientListener(user.Annotations[names.AnnotationClientListener], kind, c.listeners)
	if err != nil {
		return nil, err
	}
	credentials := users.SCRAMCredentials(data)
	if kind == strimzi.AuthenticationTLS {
		if credentials.Chain, credentials.Key, err = pki.UserIdentity(data); err != nil {
			return nil, err
		}
	}
	return users.ClientData(listener, c.kafka.Status.Listeners, credentials)
}

// withOldClientData leaves out properties that hold credentials which have been replaced.
func withOldClientData(credentials, have map[string][]byte) map[string][]byte {
	data := map[string][]byte{}
	replaced := !bytes.Equal(credentials["sasl.jaas.config"], have["sasl.jaas.config"]) || !bytes.Equal(credentials["user.crt"], have["user.crt"])
	for _, key := range clientKeys {
		if len(have[key]) > 0 && (key != users.PropertiesKey || !replaced) {
			data[key] = have[key]
		}
	}
	maps.Copy(data, credentials)
	return data
}
