package main

import (
	"errors"
	"net"
	"strconv"
	"syscall"
	"testing"
)

func TestTheProbePassesOnlyWhileThePortIsOpen(t *testing.T) {
	listener, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
	if err != nil {
		t.Fatal(err)
	}
	port := strconv.Itoa(listener.Addr().(*net.TCPAddr).Port)
	if err := errors.Join(awaitPort(port, 0), listener.Close()); err != nil {
		t.Fatal(err)
	}
	if err := awaitPort(port, 0); !errors.Is(err, syscall.ECONNREFUSED) {
		t.Errorf("with the port closed: %v", err)
	}
}
