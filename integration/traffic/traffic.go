// Package traffic keeps writing to a topic with acks=all, and then reads it all back.
package traffic

import (
	"context"
	"crypto/rand"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"slices"
	"sync"
	"time"

	"github.com/segmentio/kafka-go"
	"github.com/segmentio/kafka-go/sasl"

	"github.com/ballast-kafka/ballast/integration/checks"
)

const (
	// pause is between one partition's writes. It leaves a small machine to the brokers.
	pause = 100 * time.Millisecond
	// timeout also bounds how long a connection to the address of a deleted pod is waited on.
	timeout = 3 * time.Second
)

// Target is a topic, and the way to it.
type Target struct {
	Bootstrap  string
	Topic      string
	Partitions int
	// TLS is nil for a plain listener.
	TLS *tls.Config
	// SASL is nil unless the listener asks for it.
	SASL sasl.Mechanism
}

func (t Target) client() (*kafka.Client, func()) {
	transport := &kafka.Transport{TLS: t.TLS, SASL: t.SASL, MetadataTTL: time.Second, DialTimeout: time.Second, MetadataTopics: []string{t.Topic}}
	return &kafka.Client{Addr: kafka.TCP(t.Bootstrap), Timeout: timeout, Transport: transport}, transport.CloseIdleConnections
}

// Producer writes to every partition of its target. No write is retried: each attempt has a value of its own.
type Producer struct {
	target Target
	stop   func()

	mutex   sync.Mutex
	result  checks.Traffic
	lastAck []time.Time
	lastErr error
}

// Start writes until Stop, or the end of ctx.
func Start(ctx context.Context, target Target) *Producer {
	ctx, cancel := context.WithCancel(ctx)
	client, disconnect := target.client()
	var writers sync.WaitGroup
	p := &Producer{target: target, lastAck: make([]time.Time, target.Partitions)}
	p.stop = func() { cancel(); writers.Wait(); disconnect() }
	for partition := range target.Partitions {
		writers.Go(func() {
			for ctx.Err() == nil {
				p.write(ctx, client, partition)
				time.Sleep(pause)
			}
		})
	}
	return p
}

func (p *Producer) write(ctx context.Context, client *kafka.Client, partition int) {
	value := rand.Text()
	reply, err := client.Produce(ctx, &kafka.ProduceRequest{
		Topic: p.target.Topic, Partition: partition, RequiredAcks: kafka.RequireAll,
		Records: kafka.NewRecordReader(kafka.Record{Time: time.Now(), Value: kafka.NewBytes([]byte(value))}),
	})
	if err == nil {
		err = reply.Error
	}
	p.mutex.Lock()
	defer p.mutex.Unlock()
	last := p.lastAck[partition]
	if err != nil {
		p.lastErr = err
		if !last.IsZero() && ctx.Err() == nil {
			p.result.Failed++
		}
		return
	}
	p.result.Acknowledged = append(p.result.Acknowledged, checks.Message{Partition: partition, Offset: reply.BaseOffset, Value: value})
	p.lastAck[partition] = time.Now()
	if !last.IsZero() {
		p.result.LongestGap = max(p.result.LongestGap, time.Since(last))
	}
}

// Flowing returns an error unless every partition has taken a write since the given time.
func (p *Producer) Flowing(since time.Time) error {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if i := slices.IndexFunc(p.lastAck, since.After); i >= 0 {
		return errors.Join(fmt.Errorf("%s-%d takes no writes", p.target.Topic, i), p.lastErr)
	}
	return nil
}

// Stop ends the writing, and returns what was acknowledged.
func (p *Producer) Stop() checks.Traffic {
	p.stop()
	return p.result
}

// Read returns every message in the topic.
func Read(ctx context.Context, target Target) ([]checks.Message, error) {
	client, disconnect := target.client()
	defer disconnect()
	var messages []checks.Message
	for partition := range target.Partitions {
		for offset, end := int64(0), int64(1); offset < end; {
			reply, err := client.Fetch(ctx, &kafka.FetchRequest{
				Topic: target.Topic, Partition: partition, Offset: offset, MaxBytes: 4 << 20, MaxWait: timeout,
			})
			if err == nil {
				err = reply.Error
			}
			if err != nil {
				return nil, fmt.Errorf("reading %s-%d: %w", target.Topic, partition, err)
			}
			end = reply.HighWatermark
			for {
				record, err := reply.Records.ReadRecord()
				if errors.Is(err, io.EOF) {
					break
				} else if err != nil {
					return nil, err
				}
				value, err := kafka.ReadAll(record.Value)
				if err != nil {
					return nil, err
				}
				messages = append(messages, checks.Message{Partition: partition, Offset: record.Offset, Value: string(value)})
				offset = record.Offset + 1
			}
		}
	}
	return messages, nil
}
