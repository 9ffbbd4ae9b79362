package main

import (
	"context"
	"errors"
	"net"
	"testing"
	"testing/synctest"
)

func TestAMemberWaitsUntilItsNameIsItsOwn(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const members = "server.10=j.test:2888:3888:participant\nserver.1=a.test:2888:3888:participant\n"
		answers := []string{"", "192.0.2.9", "192.0.2.1", "192.0.2.1", "192.0.2.9", "192.0.2.1", "192.0.2.1", "192.0.2.1"}
		awaitOwnName(t.Context(), ownHost(members, 1), []net.Addr{&net.IPNet{IP: net.ParseIP("192.0.2.1")}}, func(_ context.Context, _, host string) ([]net.IP, error) {
			answer := answers[0]
			if answers = answers[1:]; answer == "" || host != "a.test" {
				return nil, errors.New("no such host")
			}
			return []net.IP{net.ParseIP(answer)}, nil
		})
		if len(answers) > 0 || ownHost(members, 2) != "" {
			t.Errorf("it went on before the answers %q", answers)
		}
	})
}
