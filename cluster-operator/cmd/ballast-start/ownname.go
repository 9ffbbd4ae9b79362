package main

import (
	"context"
	"fmt"
	"log"
	"net"
	"slices"
	"strings"
	"time"
)

// ownHost is the name of a member in the list of an ensemble, or "".
func ownHost(members string, myid int32) string {
	for line := range strings.Lines(members) {
		if address, ok := strings.CutPrefix(line, fmt.Sprintf("server.%d=", myid)); ok {
			host, _, _ := strings.Cut(address, ":")
			return host
		}
	}
	return ""
}

// awaitOwnName returns once a member's name leads to this pod. A leader that could not resolve its name at first, and can
// later, takes itself for another server and never commits. One answer is not enough, since DNS has replicas.
func awaitOwnName(ctx context.Context, host string, own []net.Addr, lookUp func(ctx context.Context, network, host string) ([]net.IP, error)) {
	const inARow = 3
	isOwn := func(ip net.IP) bool {
		return slices.ContainsFunc(own, func(address net.Addr) bool {
			network, ok := address.(*net.IPNet)
			return ok && network.IP.Equal(ip)
		})
	}
	for right, said := 0, false; ; time.Sleep(200 * time.Millisecond) {
		ips, _ := lookUp(ctx, "ip", host) // With an error there are none.
		if right++; len(ips) == 0 || slices.ContainsFunc(ips, func(ip net.IP) bool { return !isOwn(ip) }) {
			right = 0
		}
		if right == inARow {
			return
		}
		if right == 0 && !said {
			said = true
			log.Printf("waiting for %s to resolve to this pod", host)
		}
	}
}
