package bench

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"time"

	"github.com/ballast-kafka/ballast/integration/cluster"
	"github.com/ballast-kafka/ballast/integration/images"
)

// clients are Kafka's Java clients, in Steady.java. They run on the machine's own Java, since the lab's remembers DNS
// answers for less time than a user's would.
type clients struct {
	ask     io.WriteCloser
	answers *bufio.Scanner
	process *exec.Cmd
}

// tally is what the clients felt. Times are in milliseconds, and slow is the time in which records took over 100 of those.
type tally struct {
	acknowledged, failed, slow, stall float64
	missed, readStall                 float64
	committed, broken, commitStall    float64
}

// startClients leaves their log in dist/. The topics have each partition on all three brokers.
func (b *bench) startClients(ctx context.Context, javaFlags ...string) (*clients, error) {
	kafka, err := b.Kafka(ctx)
	if err != nil {
		return nil, err
	}
	image, err := images.NewKafka(kafka.Status.KafkaVersion)
	name := fmt.Sprint("steady-", time.Now().Unix())
	topics := []string{name, name + "-transactions"}
	for _, topic := range topics {
		err = errors.Join(err, b.CreateTopic(ctx, topic, [][]int32{{0, 1, 2}, {1, 2, 0}, {2, 0, 1}}))
	}
	if err != nil {
		return nil, err
	}
	dir := filepath.Join(b.Kube.Lab.Source, "integration", "bench")
	p := &clients{process: exec.CommandContext(ctx, "java", slices.Concat(javaFlags, []string{
		"-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Dlog4j2.configurationFile=" + filepath.Join(dir, "log4j2.properties"),
		"-Dlog=" + filepath.Join(b.Kube.Lab.Source, "dist", name+".log"), "-cp", image.ClassPath(), filepath.Join(dir, "Steady.java"), b.Bootstrap(9092),
	}, topics)...)}
	p.process.Stderr = os.Stderr
	out, outErr := p.process.StdoutPipe()
	p.ask, err = p.process.StdinPipe()
	if err := errors.Join(err, outErr); err != nil {
		return nil, err
	}
	p.answers = bufio.NewScanner(out)
	if err := p.process.Start(); err != nil {
		return nil, err
	}
	return p, cluster.Poll(ctx, time.Second, func() error { _, err := p.tally(); return err })
}

// tally is of the time since the last. It is an error if nothing was acknowledged or committed.
func (p *clients) tally() (tally, error) {
	t, err := p.glance()
	if err == nil && min(t.acknowledged, t.committed) == 0 {
		err = errors.New("the Java clients had no write acknowledged, or no transaction committed")
	}
	return t, err
}

// glance is tally, for a time that one stall may fill.
func (p *clients) glance() (t tally, _ error) {
	if _, err := io.WriteString(p.ask, "\n"); err != nil {
		return t, err
	}
	if !p.answers.Scan() {
		return t, errors.New("the Java clients have ended")
	}
	_, err := fmt.Sscanf(p.answers.Text(), "tally %g %g %g %g %g %g %g %g %g",
		&t.acknowledged, &t.failed, &t.slow, &t.stall, &t.missed, &t.readStall, &t.committed, &t.broken, &t.commitStall)
	return t, err
}

func (p *clients) stop() error { return errors.Join(p.ask.Close(), p.process.Wait()) }
