package names

// ConnectPort serves a worker's REST API.
const ConnectPort = 8083

// AnnotationRebalanceDelay is, on a worker's pod, for how many milliseconds its group leaves a departed worker's tasks unassigned.
const AnnotationRebalanceDelay = "ballast.io/rebalance-delay"

// WorkerHost is a worker's DNS name. Its headless Service is named as its pod set.
func WorkerHost(namespace, podSet, pod string) string {
	return pod + "." + podSet + "." + namespace + ".svc"
}
