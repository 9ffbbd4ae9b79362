package plugin

import (
	"context"
	"strings"

	"google.golang.org/grpc"
	"google.golang.org/protobuf/proto"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	rollerv1 "github.com/ballast-kafka/ballast/proto/ballast/roller/v1"
	"github.com/ballast-kafka/ballast/services/api/roll"
)

// Commands know a cluster by the name of its ledger, which for a Kafka is its own.

// ledgerName reads a cluster as kubectl get -o name prints it, as people shorten that, or as an alert names it.
func ledgerName(argument string) string {
	kinds := map[string]string{
		"kafka": roll.KindKafka, "k": roll.KindKafka, "kafkaconnect": roll.KindConnect, "kc": roll.KindConnect,
		"kafkamirrormaker2": roll.KindMirrorMaker, "kmm2": roll.KindMirrorMaker,
	}
	resource, name, _ := strings.Cut(argument, "/")
	if kind := kinds[strings.TrimSuffix(strings.TrimSuffix(strings.ToLower(resource), ".kafka.strimzi.io"), "s")]; kind != "" && name != "" {
		return roll.Target{Kind: kind, Name: name}.Ledger()
	}
	return argument
}

// title is a cluster's kind and place, for people.
func title(namespace, cluster string) string {
	target := roll.TargetOfLedger(cluster)
	return target.Kind + " " + namespace + "/" + target.Name
}

// byLedger is a roller whose requests may name a ledger as their cluster.
type byLedger struct{ rollerv1.RollerServiceClient }

// split leaves the kind of a Kafka empty, which a roller of any version takes.
func split(kind, cluster *string) {
	if target := roll.TargetOfLedger(*cluster); target.HasWorkers() {
		*kind, *cluster = target.Kind, target.Name
	}
}

func (r byLedger) RequestRoll(ctx context.Context, in *rollerv1.RequestRollRequest, options ...grpc.CallOption) (*rollerv1.RequestRollResponse, error) {
	in = proto.CloneOf(in)
	split(&in.Kind, &in.Cluster)
	return r.RollerServiceClient.RequestRoll(ctx, in, options...)
}

func (r byLedger) PlanRoll(ctx context.Context, in *rollerv1.PlanRollRequest, options ...grpc.CallOption) (*rollerv1.PlanRollResponse, error) {
	split(&in.Kind, &in.Cluster)
	return r.RollerServiceClient.PlanRoll(ctx, in, options...)
}

func (r byLedger) ListRolls(ctx context.Context, in *rollerv1.ListRollsRequest, options ...grpc.CallOption) (*rollerv1.ListRollsResponse, error) {
	split(&in.Kind, &in.Cluster)
	return r.RollerServiceClient.ListRolls(ctx, in, options...)
}

func (r byLedger) CancelRoll(ctx context.Context, in *rollerv1.CancelRollRequest, options ...grpc.CallOption) (*rollerv1.CancelRollResponse, error) {
	split(&in.Kind, &in.Cluster)
	return r.RollerServiceClient.CancelRoll(ctx, in, options...)
}

func (r byLedger) WatchRoll(ctx context.Context, in *rollerv1.WatchRollRequest, options ...grpc.CallOption) (grpc.ServerStreamingClient[rollerv1.WatchRollResponse], error) {
	split(&in.Kind, &in.Cluster)
	return r.RollerServiceClient.WatchRoll(ctx, in, options...)
}

// resource reads the metadata of a cluster of any kind.
func (s *session) resource(ctx context.Context, cluster string) (*metav1.PartialObjectMetadata, error) {
	target := roll.TargetOfLedger(cluster)
	return s.get(ctx, kafkaKind.GroupVersion().WithKind(target.Kind), target.Name)
}
