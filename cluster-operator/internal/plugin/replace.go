package plugin

import (
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	rollerv1 "github.com/ballast-kafka/ballast/proto/ballast/roller/v1"
)

func (s *session) replaceVolumeCommand() *cobra.Command {
	var (
		flags rollFlags
		force bool
	)
	command := &cobra.Command{
		Use:   "replace-volume CLUSTER PVC",
		Short: "Delete one PVC, and restart its pod with an empty volume in its place",
		Long: `Delete one PVC, and restart its pod with an empty volume in its place. The pod keeps its other volumes.

It waits until every partition on that volume has an in-sync replica on another broker.`,
		Example:           "  kubectl ballast replace-volume my-cluster data-1-my-cluster-broker-0",
		Args:              needsCluster(cobra.ExactArgs(2)),
		ValidArgsFunction: s.completeNames(kafkaKind),
	}
	command.RunE = s.bounded(func(ctx context.Context, args []string) error {
		cluster, err := s.open(ctx, args, force)
		if err != nil {
			return err
		}
		now, err := s.roller.PlanRoll(ctx, &rollerv1.PlanRollRequest{Namespace: s.namespace, Cluster: cluster})
		if err != nil {
			return err
		}
		pod, err := podOfPVC(now.GetMembers(), strings.TrimPrefix(strings.TrimPrefix(args[1], "persistentvolumeclaim/"), "pvc/"))
		if err != nil {
			return err
		}
		pods, action := []*rollerv1.PodRef{pod}, rollerv1.Action_ACTION_REPLACE_VOLUMES
		if force {
			forced, err := s.roller.PlanRoll(ctx, &rollerv1.PlanRollRequest{Namespace: s.namespace, Cluster: cluster, Pods: pods, Action: action, Force: true})
			if err != nil {
				return err
			}
			for _, step := range forced.GetSteps() {
				if step.GetPod() == pod.GetName() && step.GetWarning() != "" {
					fmt.Fprintln(s.stderr, "Warning:", printable(step.GetWarning()))
				}
			}
		}
		return s.request(ctx, command, &rollerv1.RequestRollRequest{Cluster: cluster, Pods: pods, Action: action, Force: force}, flags)
	})
	command.Flags().BoolVar(&force, "force", false, "Go ahead although the volume has the last copy of some partitions, which are then lost")
	flags.add(command)
	return command
}

func podOfPVC(members []*rollerv1.Member, pvc string) (*rollerv1.PodRef, error) {
	var known []string
	for _, m := range members {
		for _, v := range m.GetVolumes() {
			if v.GetPvc() == pvc && pvc != "" {
				return &rollerv1.PodRef{Name: m.GetPod(), Uid: m.GetUid(), Pvcs: []string{pvc}}, nil
			}
			if v.GetPvc() != "" {
				known = append(known, v.GetPvc())
			}
		}
	}
	return nil, exitf(exitUsage, "no pod of the cluster has a PVC %q; they have %q", pvc, known[:min(len(known), 20)])
}
