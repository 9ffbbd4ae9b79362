// Package defaults is how Ballast comes to render a pod better without restarting anyone.
//
// What package render makes of a spec never changes. Each improvement is a function here, applied on top of it. A pod in
// any earlier form stays acceptable, and takes the newest at its next restart for a real cause.
package defaults

import (
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/exporter"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/launch"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/render"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/revision"
	"github.com/ballast-kafka/ballast/services/names"
)

// releases hold the improvements of each release, in order. Add to the end, and never edit or remove one that has been
// released: a running pod is recognised by the hash of its form.
var releases = [][]func(*revision.Record){
	{serverGarbageCollector, fullImageName, initResources, searchDomains, reloadedRules, templatedItems},
	{classPathVariable, equippedForConfig},
	{promptStartupProbe},
}

// Forms returns a rendered node in its newest form, and in each earlier one.
func Forms(rendered *revision.Record) revision.Forms {
	forms := revision.Forms{rendered}
	for _, improvements := range releases {
		next := clone(forms[0])
		for _, improve := range improvements {
			improve(next)
		}
		if !reflect.DeepEqual(next, forms[0]) {
			forms = slices.Insert(forms, 0, next)
		}
	}
	// The first release gave a pod whichever of the official image's two names the operator had then been told.
	twin := clone(rendered)
	image := &twin.Pod.Spec.Containers[0].Image
	if tag, ok := strings.CutPrefix(*image, shortImage); ok {
		*image = fullImage + tag
	} else if tag, ok := strings.CutPrefix(*image, fullImage); ok {
		*image = shortImage + tag
	} else {
		return forms
	}
	return append(forms, twin)
}

func clone(r *revision.Record) *revision.Record {
	return &revision.Record{Pod: r.Pod.DeepCopy(), Plan: r.Plan.Clone()}
}

var collectorFlag = regexp.MustCompile(`^-XX:[+-]Use(G1|Serial|Parallel|ParallelOld|Z|Shenandoah|Epsilon|ConcMarkSweep)GC$`)

// serverGarbageCollector gives Java the collector and tuning of Kafka's own start script. Below 2 CPUs or 1792 MiB it
// would pick the serial collector, whatever the heap. G1 is not named, since Java refuses to start if the image or
// JAVA_TOOL_OPTIONS names another. The flags come first, so that the user's own win.
func serverGarbageCollector(r *revision.Record) {
	if !slices.ContainsFunc(r.Plan.JVM, collectorFlag.MatchString) {
		r.Plan.JVM = slices.Insert(r.Plan.JVM, 0, "-XX:+AlwaysActAsServerClassMachine", "-XX:MaxGCPauseMillis=20",
			"-XX:InitiatingHeapOccupancyPercent=35", "-XX:+ExplicitGCInvokesConcurrent")
	}
}

const shortImage, fullImage = "apache/kafka:", "docker.io/apache/kafka:"

// fullImageName is for CRI-O, which refuses a name that more than one registry could have.
func fullImageName(r *revision.Record) {
	if tag, ok := strings.CutPrefix(r.Pod.Spec.Containers[0].Image, shortImage); ok {
		r.Pod.Spec.Containers[0].Image = fullImage + tag
	}
}

// initResources gives the init container the node's own, which pass any LimitRange that those do. It costs nothing, as
// the two never run together.
func initResources(r *revision.Record) {
	r.Pod.Spec.InitContainers[0].Resources = render.BasicResources(&r.Pod.Spec.Containers[0])
}

// searchDomains raises ndots above the dots in the nodes' names. The official image has musl, which never tries the
// search domains for a name with that many.
func searchDomains(r *revision.Record) {
	spec := &r.Pod.Spec
	if !render.FewDots(spec.DNSPolicy, spec.DNSConfig) {
		return
	}
	options := slices.DeleteFunc(spec.DNSConfig.Options, func(option corev1.PodDNSConfigOption) bool { return option.Name == "ndots" })
	spec.DNSConfig.Options = append(options, corev1.PodDNSConfigOption{Name: "ndots", Value: new(strconv.Itoa(render.MinDots))})
}

// reloadedRules has the exporter read its rules from the node's ConfigMap, where they can change without a restart.
func reloadedRules(r *revision.Record) {
	rules, ok := r.Plan.Files[launch.KeyMetrics]
	if reloadable, _ := exporter.Check(rules); !ok || !reloadable {
		return
	}
	delete(r.Plan.Files, launch.KeyMetrics)
	for i, argument := range r.Plan.JVM {
		if argument == render.ExporterArgument(launch.ScratchDir) {
			r.Plan.JVM[i] = render.ExporterArgument(launch.ConfigDir)
		}
	}
}

// templatedItems fills the placeholders in the keys and paths that a volume takes from a Secret or a ConfigMap.
func templatedItems(r *revision.Record) {
	id, _ := names.NodeID(r.Pod.Name) // A pod is named after it.
	placeholders := strings.NewReplacer("{nodeId}", strconv.Itoa(int(id)), "{nodePodName}", r.Pod.Name)
	for _, volume := range r.Pod.Spec.Volumes {
		var items []corev1.KeyToPath
		if volume.Secret != nil {
			items = volume.Secret.Items
		} else if volume.ConfigMap != nil {
			items = volume.ConfigMap.Items
		}
		for i, item := range items {
			items[i].Key, items[i].Path = placeholders.Replace(item.Key), placeholders.Replace(item.Path)
		}
	}
}

// classPathVariable loads the jars that the template's CLASSPATH names, as Kafka's own start script would.
func classPathVariable(r *revision.Record) {
	r.Plan.ReadsClassPath = slices.ContainsFunc(r.Pod.Spec.Containers[0].Env, func(v corev1.EnvVar) bool { return v.Name == "CLASSPATH" })
}

// equippedForConfig gives a node the libraries and config providers that the user's own settings name.
func equippedForConfig(r *revision.Record) {
	if len(r.Plan.Config) > 0 {
		render.Equip(r.Pod, &r.Plan, slices.Collect(maps.Values(r.Plan.Config)))
	}
}

// promptStartupProbe waits for a node's port inside the pod, and so passes as it opens. The kubelet would look once a second.
func promptStartupProbe(r *revision.Record) {
	container := &r.Pod.Spec.Containers[0]
	if probe := container.StartupProbe; probe != nil && probe.TCPSocket != nil && r.Plan.Mode != launch.ModeConnect {
		command := []string{container.Command[0], "await-port", probe.TCPSocket.Port.String()}
		probe.ProbeHandler, probe.TimeoutSeconds = corev1.ProbeHandler{Exec: &corev1.ExecAction{Command: command}}, 30
	}
}

// ReloadsRules reports whether a revision reads launch.KeyMetrics from the node's ConfigMap.
func ReloadsRules(r *revision.Record) bool {
	return slices.Contains(r.Plan.JVM, render.ExporterArgument(launch.ConfigDir))
}
