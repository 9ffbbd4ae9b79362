package kafka

import (
	"context"
	"sync"
	"time"
)

// keepFor is how long after it was made a connection may be used again. It is short, since a kept connection hides that
// a new one would fail.
const keepFor = 15 * time.Second

// Kept holds connections from one Look to the next. A roll looks several times a second, and a handshake with each node
// each time takes the processor from the one that is starting. Every answer is still asked for afresh.
// The zero value is ready for use, by any number of clusters, and a nil one keeps nothing.
type Kept struct{ conns sync.Map }

type endpoint struct {
	uid  string
	port int
}

func (k *Kept) take(at endpoint) *Conn {
	if k == nil {
		return nil
	}
	kept, _ := k.conns.LoadAndDelete(at)
	conn, _ := kept.(*Conn)
	return conn
}

// release keeps a connection or closes it.
func (k *Kept) release(at endpoint, conn *Conn) {
	left := keepFor - time.Since(conn.made)
	if k == nil || at.uid == "" || conn.failed || left <= 0 {
		_ = conn.Close()
		return
	}
	if other, taken := k.conns.Swap(at, conn); taken {
		_ = other.(*Conn).Close()
	}
	time.AfterFunc(left, func() {
		if k.conns.CompareAndDelete(at, conn) {
			_ = conn.Close()
		}
	})
}

// redial is Dial, but for trying a kept connection first. Success means just the same: the node answers now.
func (d *Dialer) redial(ctx context.Context, node Node, port int) (*Conn, error) {
	if conn := d.Kept.take(endpoint{node.UID, port}); conn != nil {
		_, err := conn.apiVersions(ctx)
		if err == nil {
			return conn, nil
		}
		if _ = conn.Close(); ctx.Err() != nil {
			return nil, err
		}
	}
	return d.Dial(ctx, node.Pod, port)
}
