package settings

import (
	"maps"
	"regexp"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
)

var (
	forbiddenInZooKeeper = []string{
		"server.", "group.", "weight.", "datadir", "datalogdir", "dynamicconfigfile", "clientport", "secureclientport", "authprovider",
		"quorum.auth", "requireclientauthscheme", "snapshot.trust.empty", "standaloneenabled", "reconfigenabled", "peertype",
		"4lw.commands.whitelist", "servercnxnfactory", "sslquorum", "portunification", "client.portunification", "ssl.",
		"x509authenticationprovider.",
	}
	allowedInZooKeeper = regexp.MustCompile(`^ssl\.(quorum\.)?(protocol|enabledprotocols|ciphersuites|hostnameverification)$`)
)

// ForbiddenInZooKeeper reports whether a key of spec.zookeeper.config is Ballast's to set.
func ForbiddenInZooKeeper(key string) bool {
	key = strings.ToLower(strings.TrimSpace(key))
	return hasPrefix(key, forbiddenInZooKeeper) && !allowedInZooKeeper.MatchString(key)
}

// ZooKeeper returns the user's settings that reach ZooKeeper.
func ZooKeeper(config map[string]apiextensionsv1.JSON) map[string]string {
	texts := Texts(config)
	maps.DeleteFunc(texts, func(key, _ string) bool { return ForbiddenInZooKeeper(key) })
	return texts
}
