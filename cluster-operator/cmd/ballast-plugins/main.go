// Command ballast-plugins downloads the plugins of Kafka Connect and keeps them in the cluster. As a worker's init container
// it unpacks them from there.
package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"net"
	"net/http"
	"os"
	"os/signal"
	"path/filepath"
	"strconv"
	"syscall"
	"time"

	// Ballast's image has no list of CAs.
	_ "golang.org/x/crypto/x509roots/fallback"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/launch"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/plugins"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/plugins/cache"
)

func main() {
	log.SetFlags(0)
	ctx, stop := signal.NotifyContext(context.Background(), syscall.SIGTERM)
	var err error
	switch args := os.Args[1:]; {
	case len(args) == 3 && args[0] == "serve":
		err = serve(ctx, store(args[1], args[2]))
	case len(args) == 4 && args[0] == "install":
		err = install(ctx, store(args[1], args[2]), args[3])
	default:
		err = errors.New("usage: ballast-plugins serve FOLDER SERVICE | install FOLDER SERVICE LOCK")
	}
	if stop(); err != nil {
		log.Fatal(err)
	}
}

// store finds its peers through their headless Service.
func store(dir, service string) cache.Store {
	return cache.Store{Dir: dir, Peers: func(ctx context.Context) []string {
		addresses, _ := net.DefaultResolver.LookupHost(ctx, service) // With none, a file comes from its own site.
		for i := range addresses {
			addresses[i] = net.JoinHostPort(addresses[i], strconv.Itoa(plugins.Port))
		}
		return addresses
	}}
}

func serve(ctx context.Context, store cache.Store) error {
	server := &cache.Server{Store: store, Config: launch.ConfigDir}
	failed := make(chan error)
	go server.Run(ctx)
	go func() {
		failed <- (&http.Server{Addr: fmt.Sprint(":", plugins.Port), Handler: server, ReadHeaderTimeout: 10 * time.Second}).ListenAndServe()
	}()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
		return nil
	}
}

func install(ctx context.Context, store cache.Store, name string) error {
	text, err := os.ReadFile(filepath.Join(launch.ConfigDir, plugins.LockKey(name)))
	lock := plugins.ParseLock(plugins.LockKey(name), string(text))
	if lock == nil {
		return errors.Join(fmt.Errorf("the worker's ConfigMap does not have the list of plugins %s", name), err)
	}
	return store.Install(ctx, lock, store.Dir)
}
