package bench

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/ballast-kafka/ballast/integration/cluster"
	"github.com/ballast-kafka/ballast/integration/observe"
	"github.com/ballast-kafka/ballast/services/names"
)

// quietLogs keep the kubelet from rotating away the line that says how a broker had stopped.
const quietLogs = `
    logging:
      type: inline
      loggers: {rootLogger.level: WARN, logger.kafka.level: WARN, logger.orgapachekafka.level: WARN, logger.statechange.level: WARN,
        logger.scala.name: kafka.log.LogManager, logger.scala.level: INFO,
        logger.java.name: org.apache.kafka.storage.internals.log.LogManager, logger.java.level: INFO}`

// partitions rolls the brokers of a cluster of its own, which have 3,000 partitions each, by Ballast and by the script in turn.
func (b *bench) partitions(ctx context.Context) (_ Table, err error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	crowded := &bench{Cluster: &cluster.Cluster{Kube: b.Kube, Namespace: "partitions", Name: b.Name}, options: b.options, say: b.say}
	defer func() { err = errors.Join(err, crowded.Delete(ctx)) }()
	if err := crowded.createCrowded(ctx); err != nil {
		return nil, err
	}
	run, err := observe.Start(ctx, crowded.Cluster)
	if err != nil {
		return nil, err
	}
	var ours, theirs, unclean []float64
	for range b.options.Rounds {
		if err := idle(ctx); err != nil {
			return nil, err
		}
		_, took, err := crowded.roll(ctx, run, "broker")
		recovered, logErr := crowded.recoveredBrokers(ctx)
		if err := errors.Join(err, logErr, idle(ctx)); err != nil {
			return nil, err
		}
		began := time.Now()
		if err := crowded.restartBrokersByScript(ctx, run, 3); err != nil {
			return nil, err
		}
		ours, theirs, unclean = append(ours, took.Seconds()), append(theirs, time.Since(began).Seconds()), append(unclean, recovered)
		if err := crowded.WaitSettled(ctx); err != nil {
			return nil, err
		}
	}
	return Table{
		ratio("A roll with 3,000 partitions on each broker, against the script", 1.05, ours, theirs),
		worst("Its unclean shutdowns", "", 0, unclean...),
	}, nil
}

func (b *bench) createCrowded(ctx context.Context) error {
	manifest, err := os.ReadFile(filepath.Join(b.Kube.Lab.Source, "examples", "my-cluster.yaml"))
	if err != nil {
		return err
	}
	if err := b.Apply(ctx, strings.Replace(string(manifest), "-Xmx: 256m}", "-Xmx: 768m}"+quietLogs, 1)); err != nil {
		return err
	}
	placement := make([][]int32, 300)
	for i := range int32(len(placement)) {
		placement[i] = []int32{i % 3, (i + 1) % 3, (i + 2) % 3}
	}
	for topic := range 10 {
		if err := errors.Join(b.WaitSettled(ctx), b.CreateTopic(ctx, fmt.Sprint("crowd-", topic), placement)); err != nil {
			return err
		}
	}
	// The brokers make the logs afterwards.
	dialer, err := b.Dialer(ctx)
	for broker := 0; broker < 3 && err == nil; broker++ {
		err = cluster.Poll(ctx, time.Second, func() error {
			conn, err := dialer.Dial(ctx, fmt.Sprint(b.Name, "-broker-", broker), names.ReplicationPort)
			if err != nil {
				return err
			}
			defer conn.Close()
			return hasLogs(ctx, conn, 3000)
		})
	}
	return err
}

// recoveredBrokers counts those whose own log says that their last shutdown was not clean.
func (b *bench) recoveredBrokers(ctx context.Context) (count float64, _ error) {
	pods, err := b.Pods(ctx)
	for _, pod := range pods {
		if !cluster.IsBroker(pod) {
			continue
		}
		switch log, err := cluster.Kubectl(ctx, "", "logs", "-n", b.Namespace, "-c", "kafka", pod.Name); {
		case err != nil:
			return 0, err
		case strings.Contains(log, "no clean shutdown file was found"):
			count++
		case !strings.Contains(log, "clean shutdown file was found"):
			return 0, fmt.Errorf("the log of %s does not say how it had stopped", pod.Name)
		}
	}
	return count, err
}
