package kafka

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"net"
	"time"

	kafkago "github.com/segmentio/kafka-go"
	"github.com/segmentio/kafka-go/protocol"
	"github.com/segmentio/kafka-go/protocol/apiversions"
	"github.com/twmb/franz-go/pkg/kmsg"
)

const (
	clientID = "ballast"
	// callTimeout bounds a call whose context has no earlier deadline.
	callTimeout = 30 * time.Second
	// maxReply keeps a length read from something that is not Kafka from becoming an allocation.
	maxReply = 100 << 20
)

// Conn is a connection to one node. It carries one call at a time, and is of no use after a call has failed.
type Conn struct {
	tls    *tls.Conn
	wire   *protocol.Conn
	served map[int16]apiversions.ApiKeyResponse
	lastID int32
	made   time.Time
	failed bool
}

func newConn(ctx context.Context, socket *tls.Conn) (*Conn, error) {
	c := &Conn{tls: socket, wire: protocol.NewConn(socket, clientID), served: map[int16]apiversions.ApiKeyResponse{}, made: time.Now()}
	reply, err := c.apiVersions(ctx)
	if err != nil {
		return nil, err
	}
	chosen := map[protocol.ApiKey]int16{}
	for _, api := range reply.ApiKeys {
		c.served[api.ApiKey] = api
		key := protocol.ApiKey(api.ApiKey)
		chosen[key] = key.SelectVersion(api.MinVersion, api.MaxVersion)
	}
	c.wire.SetVersions(chosen)
	return c, nil
}

func (c *Conn) apiVersions(ctx context.Context) (*apiversions.Response, error) {
	reply, err := call[*apiversions.Response](ctx, c, &apiversions.Request{})
	if err != nil {
		return nil, err
	}
	return reply, Error(reply.ErrorCode, "")
}

// Close closes the connection without waiting for the node.
func (c *Conn) Close() error { return c.tls.NetConn().Close() }

// Certificate is the one that the node presented.
func (c *Conn) Certificate() *x509.Certificate { return c.tls.ConnectionState().PeerCertificates[0] }

// Client returns kafka-go's typed calls, all sent to this node. Its Metadata turns offline replicas into broker 0.
func (c *Conn) Client() *kafkago.Client {
	return &kafkago.Client{Addr: c.wire.RemoteAddr(), Transport: c}
}

// RoundTrip sends one of kafka-go's protocol messages to this node, whatever the address.
func (c *Conn) RoundTrip(ctx context.Context, _ net.Addr, request kafkago.Request) (kafkago.Response, error) {
	key := request.ApiKey()
	if key != protocol.ApiVersions {
		if _, err := c.version(int16(key), key.MaxVersion()); err != nil {
			return nil, err
		}
	}
	var reply protocol.Message
	err := c.within(ctx, func() (err error) {
		reply, err = c.wire.RoundTrip(request)
		return err
	})
	return reply, err
}

func call[Reply protocol.Message](ctx context.Context, c *Conn, request protocol.Message) (Reply, error) {
	reply, err := c.RoundTrip(ctx, nil, request)
	if err != nil {
		var none Reply
		return none, err
	}
	return reply.(Reply), nil
}

// Request sends a kmsg request at the highest version that both sides speak. It makes Conn a kmsg.Requestor, so
// request.RequestWith(ctx, conn) gives a typed reply. Error codes inside the reply are the caller's to read.
func (c *Conn) Request(ctx context.Context, request kmsg.Request) (kmsg.Response, error) {
	version, err := c.version(request.Key(), request.MaxVersion())
	if err != nil {
		return nil, err
	}
	request.SetVersion(version)
	reply := request.ResponseKind()
	if err := c.within(ctx, func() error { return c.exchange(request, reply) }); err != nil {
		return nil, fmt.Errorf("calling %s: %w", kmsg.NameForKey(request.Key()), err)
	}
	return reply, nil
}

// version refuses a call that the node does not serve, to which Kafka would answer by hanging up.
func (c *Conn) version(key, ours int16) (int16, error) {
	api, served := c.served[key]
	if !served || api.MinVersion > ours {
		return 0, fmt.Errorf("the node does not serve %s at version %d or below", kmsg.NameForKey(key), ours)
	}
	return min(api.MaxVersion, ours), nil
}

func (c *Conn) within(ctx context.Context, exchange func() error) error {
	if err := c.wire.SetDeadline(time.Now().Add(callTimeout)); err != nil {
		return err
	}
	stop := context.AfterFunc(ctx, func() { _ = c.wire.SetDeadline(time.Now()) })
	defer stop()
	err := exchange()
	c.failed = c.failed || err != nil
	return err
}

func (c *Conn) exchange(request kmsg.Request, reply kmsg.Response) error {
	c.lastID++
	frame := kmsg.NewRequestFormatter(kmsg.FormatterClientID(clientID)).AppendRequest(nil, request, c.lastID)
	if frame == nil {
		return errors.New("the request is too large to encode")
	}
	if _, err := c.wire.Write(frame); err != nil {
		return err
	}
	var header struct{ Size, ID int32 }
	if err := binary.Read(c.wire, binary.BigEndian, &header); err != nil {
		return err
	}
	if header.ID != c.lastID || header.Size < 4 || header.Size > maxReply {
		return fmt.Errorf("got a reply of %d bytes to request %d, expected one of at most %d to request %d",
			header.Size, header.ID, maxReply, c.lastID)
	}
	body := make([]byte, header.Size-4)
	if _, err := io.ReadFull(c.wire, body); err != nil {
		return err
	}
	// Flexible replies but that to ApiVersions end their header with tagged fields, of which Kafka defines none.
	if reply.IsFlexible() && reply.Key() != kmsg.ApiVersions.Int16() {
		if len(body) == 0 || body[0] != 0 {
			return errors.New("the reply's header is not understood")
		}
		body = body[1:]
	}
	return reply.ReadFrom(body)
}

// Error turns an error code and message from inside a reply into an error, which is nil for code 0. The code can be
// matched with errors.Is against kafka-go's constants.
func Error(code int16, message string) error {
	switch {
	case code == 0:
		return nil
	case message == "":
		return kafkago.Error(code)
	default:
		return fmt.Errorf("%s (%w)", message, kafkago.Error(code))
	}
}
