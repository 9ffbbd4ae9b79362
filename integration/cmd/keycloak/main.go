// Command keycloak downloads Keycloak for the scenario that needs it, which cannot download anything itself.
package main

import (
	"context"
	"log"

	"github.com/ballast-kafka/ballast/integration/images"
)

func main() {
	if _, err := images.Keycloak(context.Background()); err != nil {
		log.Fatal(err)
	}
}
