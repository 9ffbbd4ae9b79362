package settings

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// KeyType is the algorithm of a certificate's key. The zero value stands for either.
type KeyType string

// The types.
const (
	RSA   KeyType = "rsa"
	ECDSA KeyType = "ecdsa"
)

// TLS is the protocols and cipher suites of a server. With no Suites it has Java's.
type TLS struct {
	// SuitesKey and ProtocolsKey are the settings that they come from.
	SuitesKey, ProtocolsKey string
	Suites, Protocols       []string
}

const tls12, tls13 = "TLSv1.2", "TLSv1.3"

// KafkaTLS reads spec.kafka.config.
func KafkaTLS(config map[string]string) TLS {
	return readTLS(config, "ssl.cipher.suites", "ssl.enabled.protocols", tls12, tls13)
}

// ZooKeeperTLS reads spec.zookeeper.config, for the client port and for the quorum's.
func ZooKeeperTLS(config map[string]string) []TLS {
	var all []TLS
	for _, prefix := range []string{"ssl.", "ssl.quorum."} {
		protocol := tls12
		if config[prefix+"protocol"] == tls13 {
			protocol = tls13
		}
		all = append(all, readTLS(config, prefix+"ciphersuites", prefix+"enabledProtocols", protocol))
	}
	return all
}

func readTLS(config map[string]string, suites, protocols string, fallback ...string) TLS {
	t := TLS{SuitesKey: suites, ProtocolsKey: protocols, Suites: list(config[suites]), Protocols: list(config[protocols])}
	if len(t.Protocols) == 0 {
		t.Protocols = fallback
	}
	return t
}

func list(value string) []string {
	if strings.TrimSpace(value) == "" {
		return nil
	}
	items := strings.Split(value, ",")
	for i := range items {
		items[i] = strings.TrimSpace(items[i])
	}
	return items
}

var (
	suite13 = regexp.MustCompile(`^TLS_(AES_128_GCM_SHA256|AES_256_GCM_SHA384|CHACHA20_POLY1305_SHA256)$`)
	// javaSuite12 also matches the suites that Java knows and has turned off: it starts with those in the list.
	javaSuite12 = regexp.MustCompile(`^(TLS|SSL)_(EMPTY_RENEGOTIATION_INFO_SCSV|(ECDHE?_(ECDSA|RSA)|DHE_(RSA|DSS)|RSA|(EC)?DH_anon)(_EXPORT)?_WITH_` +
		`(AES_128_(GCM_SHA256|CBC_SHA(256)?)|AES_256_(GCM_SHA384|CBC_SHA(256|384)?)|CHACHA20_POLY1305_SHA256|(3DES_EDE_CBC|DES(40)?_CBC|RC4_(128|40)|NULL)_(SHA(256)?|MD5)))$`)
	// goSuite12 matches those that Ballast's own connections offer.
	goSuite12 = regexp.MustCompile(`^TLS_ECDHE_(ECDSA|RSA)_WITH_(AES_128_GCM_SHA256|AES_256_GCM_SHA384|CHACHA20_POLY1305_SHA256|AES_(128|256)_CBC_SHA)$`)
)

// UnknownSuites lists those that OpenJDK has no such name for. With one of them no TLS port opens.
func (t TLS) UnknownSuites() []string {
	return slices.DeleteFunc(slices.Clone(t.Suites), func(suite string) bool { return suite13.MatchString(suite) || javaSuite12.MatchString(suite) })
}

// Check says why nodes could not reach each other, or Ballast them, whatever their keys. The key is the setting at fault.
func (t TLS) Check() (key string, _ error) {
	for _, protocol := range t.Protocols {
		if !slices.Contains([]string{tls13, tls12, "TLSv1.1", "TLSv1", "SSLv3", "SSLv2Hello"}, protocol) {
			return t.ProtocolsKey, fmt.Errorf("%.64q is not a protocol that Java knows: write %s, %s, or both with a comma between them", protocol, tls12, tls13)
		}
	}
	if !slices.Contains(t.Protocols, tls12) && !slices.Contains(t.Protocols, tls13) {
		return t.ProtocolsKey, fmt.Errorf("the nodes and Ballast need %s or %s: add one", tls12, tls13)
	}
	offers12 := slices.Contains(t.Protocols, tls12) && slices.ContainsFunc(t.Suites, goSuite12.MatchString)
	if len(t.Suites) > 0 && !t.offers13() && !offers12 {
		example := "TLS_ECDHE_RSA_WITH_AES_256_GCM_SHA384"
		if !slices.Contains(t.Protocols, tls12) {
			example = "TLS_AES_256_GCM_SHA384"
		}
		return t.SuitesKey, fmt.Errorf("with %s, Ballast could connect with none of these: add one such as %s", strings.Join(t.Protocols, " and "), example)
	}
	return "", nil
}

func (t TLS) offers13() bool {
	return slices.Contains(t.Protocols, tls13) && slices.ContainsFunc(t.Suites, suite13.MatchString)
}

// KeyType is the only one that the suites for TLS 1.2 work with, if there is only one. It is required unless TLS 1.3,
// whose suites take any key, is there as well.
func (t TLS) KeyType() (_ KeyType, required bool) {
	if !slices.Contains(t.Protocols, tls12) {
		return "", false
	}
	suites := t.Suites
	if required = !t.offers13(); required {
		suites = slices.DeleteFunc(slices.Clone(suites), func(suite string) bool { return !goSuite12.MatchString(suite) })
	}
	has := func(part string) bool {
		return slices.ContainsFunc(suites, func(suite string) bool { return strings.Contains(suite, part) })
	}
	switch rsa, ecdsa := has("_RSA_"), has("_ECDSA_"); {
	case rsa && !ecdsa:
		return RSA, required
	case ecdsa && !rsa:
		return ECDSA, required
	}
	return "", false
}
