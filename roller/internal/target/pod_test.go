package target

import (
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/ballast-kafka/ballast/services/names"
)

func TestReadPodStatus(t *testing.T) {
	start := metav1.NewTime(time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC))
	running := corev1.ContainerState{Running: &corev1.ContainerStateRunning{}}
	waiting := func(reason, message string) corev1.ContainerState {
		return corev1.ContainerState{Waiting: &corev1.ContainerStateWaiting{Reason: reason, Message: message}}
	}
	crashed := corev1.ContainerState{Terminated: &corev1.ContainerStateTerminated{
		Reason: "Error", ExitCode: 1, Message: "starting\nConfigException: Invalid value x\n\tat kafka.Kafka.main(Kafka.scala)\n",
	}}
	const loop = "container kafka is crash-looping: Error, exit code 1: ConfigException: Invalid value x"
	type facts struct {
		running, hasRun, hasListened bool
		failing                      string
	}
	for name, test := range map[string]struct {
		container     corev1.ContainerStatus
		notReadySince time.Duration
		want          facts
	}{
		"being created":          {container: corev1.ContainerStatus{State: waiting("ContainerCreating", "")}},
		"starting":               {container: corev1.ContainerStatus{State: running}, want: facts{running: true, hasRun: true}},
		"no longer listening":    {corev1.ContainerStatus{State: running}, time.Minute, facts{running: true, hasRun: true, hasListened: true}},
		"crashed once":           {container: corev1.ContainerStatus{State: crashed}, want: facts{hasRun: true}},
		"crashed again":          {container: corev1.ContainerStatus{State: crashed, RestartCount: 1}, want: facts{hasRun: true, failing: loop}},
		"backing off":            {container: corev1.ContainerStatus{State: waiting("CrashLoopBackOff", "back-off 10s"), LastTerminationState: crashed}, want: facts{hasRun: true, failing: loop}},
		"an image that is amiss": {container: corev1.ContainerStatus{State: waiting("ErrImagePull", "not found")}, want: facts{failing: "container kafka: ErrImagePull: not found"}},
	} {
		test.container.Name = names.KafkaContainer
		p := readPod(&corev1.Pod{Status: corev1.PodStatus{
			StartTime:         &start,
			ContainerStatuses: []corev1.ContainerStatus{{Name: "sidecar", State: running, Ready: true}, test.container},
			Conditions:        []corev1.PodCondition{{Type: corev1.ContainersReady, LastTransitionTime: metav1.NewTime(start.Add(test.notReadySince))}},
		}})
		if got := (facts{p.Running, p.HasRun, p.HasListened, p.Failing}); got != test.want {
			t.Errorf("%s: got %+v, want %+v", name, got, test.want)
		}
	}
}

func TestOnlyDataVolumesCount(t *testing.T) {
	scratch := corev1.VolumeSource{EmptyDir: &corev1.EmptyDirVolumeSource{}}
	pvc := func(name string) corev1.VolumeSource {
		return corev1.VolumeSource{PersistentVolumeClaim: &corev1.PersistentVolumeClaimVolumeSource{ClaimName: name}}
	}
	pod := &corev1.Pod{Spec: corev1.PodSpec{Volumes: []corev1.Volume{
		{Name: "data-0", VolumeSource: pvc("ours")}, {Name: "data-backup", VolumeSource: pvc("theirs")}, {Name: "tmp", VolumeSource: scratch},
	}}}
	if p := readPod(pod); p.Ephemeral || len(p.PVCs) != 1 || p.PVCs[0].Name != "ours" {
		t.Errorf("got ephemeral %t and the PVCs %v", p.Ephemeral, p.PVCs)
	}
	pod.Spec.Volumes = append(pod.Spec.Volumes, corev1.Volume{Name: "data-1", VolumeSource: scratch})
	if !readPod(pod).Ephemeral {
		t.Error("a pod with one ephemeral JBOD volume does not count as ephemeral")
	}
}
