package admin

import (
	"context"
	"errors"
	"net"
	"strings"
	"testing"
	"time"

	"github.com/ballast-kafka/ballast/services/kafka"
	"github.com/ballast-kafka/ballast/services/kafka/kafkatest"
)

// Broker 0 is frozen: it takes a connection, and never answers. Broker 1 refuses, and broker 2 works.
func dialer(t *testing.T) *kafka.Dialer {
	cluster := kafkatest.New(t, "ns", "c", kafkatest.State{Down: map[int32]bool{1: true}})
	dialer, err := kafka.NewDialer("ns", "c", cluster.Secret)
	if err != nil {
		t.Fatal(err)
	}
	dialer.Connect = func(ctx context.Context, network, address string) (net.Conn, error) {
		if strings.HasPrefix(address, "c-0.") {
			silent, _ := net.Pipe()
			return silent, nil
		}
		return cluster.Connect(ctx, network, address)
	}
	return dialer
}

func TestAFrozenBrokerDoesNotTakeTheWholeDeadline(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), 25*time.Second)
	defer cancel()
	session, err := Open(ctx, dialer(t), []string{"c-0", "c-1", "c-2"})
	if err != nil {
		t.Fatal(err)
	}
	defer session.Close()
	session.moveTo(ctx, "c-0")
	if _, err := session.Topics(ctx); errors.Join(err, ctx.Err()) != nil {
		t.Errorf("after the frozen broker was named as the controller: %v", errors.Join(err, ctx.Err()))
	}
}

func TestOpenFailsWithoutABrokerThatAnswers(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), 100*time.Millisecond)
	defer cancel()
	for _, pods := range [][]string{nil, {"c-1"}, {"c-1", "c-0"}} {
		if _, err := Open(ctx, dialer(t), pods); err == nil {
			t.Errorf("%v: no error", pods)
		}
	}
}
