// Command build puts the last release into the cache. Unlike a scenario, it can download what the release needs.
package main

import (
	"context"
	"fmt"
	"os"

	"github.com/ballast-kafka/ballast/integration/lab"
	"github.com/ballast-kafka/ballast/integration/released"
)

func main() {
	l, err := lab.Open()
	if err == nil {
		_, err = released.Build(context.Background(), l.Source)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}
