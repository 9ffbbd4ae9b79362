package names

// How callers find the roller and prove who they are.
const (
	// RollerService is the roller's Service, in Ballast's own namespace.
	RollerService = "ballast-roller"
	// RollerPort serves gRPC, on the Service and on its pods.
	RollerPort = 8443
	// RollerCAConfigMap holds, under RollerCAKey, the CAs of the roller's serving certificate.
	RollerCAConfigMap = "ballast-roller-ca"
	RollerCAKey       = "ca.crt"
	// RollerAudience is the audience that a caller's token must have.
	RollerAudience = "ballast-roller"
)

// RollerHost is the name in the roller's certificate when Ballast is installed in namespace.
func RollerHost(namespace string) string { return RollerService + "." + namespace + ".svc" }
