package users

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"unicode"

	"github.com/ballast-kafka/ballast/services/api/strimzi"
	"github.com/ballast-kafka/ballast/services/names"
)

const (
	maxName = 255
	// maxCommonName is X.509's limit.
	maxCommonName = 64
)

// Name is the one that Kafka knows a user by.
func Name(user *strimzi.KafkaUser) string {
	name := cmp.Or(user.Annotations[names.AnnotationUsername], user.Name)
	kind := user.Spec.Authentication.Type
	// Someone else's certificate may have more in its subject than a common name.
	if kind == strimzi.AuthenticationTLS || kind == strimzi.AuthenticationTLSExternal && !strings.Contains(name, "=") {
		return "CN=" + name
	}
	return name
}

// NameField is where a user's name is written.
func NameField(user *strimzi.KafkaUser) string {
	if _, set := user.Annotations[names.AnnotationUsername]; set {
		return "metadata.annotations." + names.AnnotationUsername
	}
	return "metadata.name"
}

// CheckName refuses a name that no client could have, or that Kafka would read as something else.
func CheckName(user *strimzi.KafkaUser) error {
	name, set := user.Annotations[names.AnnotationUsername]
	if !set {
		name = user.Name
	}
	if err := checkName(name, user.Spec.Authentication.Type); err != nil {
		return fmt.Errorf("%s: %w", NameField(user), err)
	}
	return nil
}

func checkName(name, authentication string) error {
	ascii := !strings.ContainsFunc(name, func(r rune) bool { return r > unicode.MaxASCII })
	switch {
	case name == "" || len(name) > maxName:
		return fmt.Errorf("a user's name has 1 to %d bytes", maxName)
	case strings.TrimSpace(name) != name || strings.ContainsFunc(name, func(r rune) bool { return !unicode.IsPrint(r) }):
		return fmt.Errorf("%q has a space at one end, a line break or another character that does not print", name)
	case name == "*" || name == "<default>":
		return fmt.Errorf("Kafka takes %s for every user", name) //nolint:staticcheck // Kafka is a name.
	case strings.HasPrefix(name, "User:"):
		return errors.New(`leave out "User:", which Ballast adds`)
	case strings.HasSuffix(name, ",O=io.strimzi"):
		return errors.New("the organisation io.strimzi is that of Ballast and the nodes")
	case authentication == strimzi.AuthenticationSCRAM && (!ascii || strings.ContainsAny(name, ",=")):
		// With those, a password could stand in for somebody's certificate.
		return errors.New(`a name for SCRAM is in ASCII, and has no "," or "="`)
	case authentication != strimzi.AuthenticationTLS:
		return nil
	case len(name) > maxCommonName:
		return fmt.Errorf("a certificate's name has at most %d characters", maxCommonName)
	case !ascii || strings.ContainsAny(name, `,=+<>#;"\`) || strings.Contains(name, "  "):
		// Java would escape these in the name that it compares with the ACLs.
		return errors.New(`a certificate's name is in ASCII, without CN=, two spaces in a row, or any of , = + < > # ; " \`)
	}
	return nil
}
