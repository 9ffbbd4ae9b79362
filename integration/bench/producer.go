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
	"time"

	"github.com/ballast-kafka/ballast/integration/cluster"
	"github.com/ballast-kafka/ballast/integration/demo"
	"github.com/ballast-kafka/ballast/integration/images"
)

// producer is Kafka's Java producer, in Steady.java. It runs on the machine's own Java, since the lab's remembers DNS
// answers for less time than a user's would.
type producer struct {
	ask     io.WriteCloser
	answers *bufio.Scanner
	process *exec.Cmd
}

type tally struct {
	acknowledged, failed int
	longest              time.Duration
}

func (b *bench) startProducer(ctx context.Context) (*producer, error) {
	kafka, err := b.Kafka(ctx)
	if err != nil {
		return nil, err
	}
	image, err := images.NewKafka(kafka.Status.KafkaVersion)
	if err != nil {
		return nil, err
	}
	p := &producer{process: exec.CommandContext(ctx, "java", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-cp", image.ClassPath(),
		filepath.Join(b.Kube.Lab.Source, "integration", "bench", "Steady.java"), b.Bootstrap(9092), demo.Topic)}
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

// tally is of the time since the last. It is an error if nothing was acknowledged.
func (p *producer) tally() (t tally, _ error) {
	if _, err := io.WriteString(p.ask, "\n"); err != nil {
		return t, err
	}
	for p.answers.Scan() {
		if _, err := fmt.Sscanf(p.answers.Text(), "tally %d %d %d", &t.acknowledged, &t.failed, &t.longest); err != nil {
			continue // A line of the client's log.
		}
		if t.acknowledged == 0 {
			return t, errors.New("the Java producer had no write acknowledged")
		}
		return t, nil
	}
	return t, errors.New("the Java producer has ended")
}

func (p *producer) stop() error { return errors.Join(p.ask.Close(), p.process.Wait()) }
