package main

import (
	"fmt"
	"net"
	"time"
)

// probePatience is less than the probe's time-out, so that the pod's Event says what is amiss.
const probePatience = 25 * time.Second

// awaitPort returns as soon as the pod listens on a port.
func awaitPort(port string, patience time.Duration) error {
	for deadline := time.Now().Add(patience); ; time.Sleep(50 * time.Millisecond) {
		conn, err := net.DialTimeout("tcp", net.JoinHostPort("127.0.0.1", port), time.Second)
		if err == nil {
			return conn.Close()
		}
		if time.Now().After(deadline) {
			return fmt.Errorf("the node does not listen yet: %w", err)
		}
	}
}
