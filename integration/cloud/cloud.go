// Package cloud plays a cloud's part in the lab: it makes, grows and deletes volumes, and gives load balancers their
// addresses.
package cloud

import (
	"context"
	"errors"
	"log"
	"net/netip"
	"time"

	"k8s.io/apimachinery/pkg/labels"
	coreinformers "k8s.io/client-go/informers/core/v1"
	"k8s.io/client-go/kubernetes"
	corelisters "k8s.io/client-go/listers/core/v1"
	"k8s.io/client-go/tools/cache"
	"k8s.io/client-go/tools/clientcmd"
)

type cloud struct {
	client    kubernetes.Interface
	volumeDir string
	balancers netip.Prefix
}

// Run serves until ctx ends. Volumes are folders in volumeDir, and load balancers get addresses in balancers.
func Run(ctx context.Context, kubeconfig, volumeDir string, balancers netip.Prefix) error {
	config, err := clientcmd.BuildConfigFromFlags("", kubeconfig)
	if err != nil {
		return err
	}
	config.UserAgent, config.QPS = "lab-cloud", -1
	client, err := kubernetes.NewForConfig(config)
	if err != nil {
		return err
	}
	c := cloud{client, volumeDir, balancers}
	if err := c.createClasses(ctx); err != nil {
		return err
	}

	changed := make(chan struct{}, 1)
	wake := func() {
		select {
		case changed <- struct{}{}:
		default:
		}
	}
	claims := coreinformers.NewPersistentVolumeClaimInformer(client, "", 0, nil)
	volumes := coreinformers.NewPersistentVolumeInformer(client, 0, nil)
	services := coreinformers.NewServiceInformer(client, "", 0, nil)
	for _, informer := range []cache.SharedIndexInformer{claims, volumes, services} {
		_, err := informer.AddEventHandler(cache.ResourceEventHandlerFuncs{
			AddFunc: func(any) { wake() }, UpdateFunc: func(any, any) { wake() },
		})
		if err != nil {
			return err
		}
		go informer.RunWithContext(ctx)
	}

	for {
		select {
		case <-ctx.Done():
			return nil
		case <-changed:
		}
		err := errors.Join(
			each(ctx, corelisters.NewPersistentVolumeClaimLister(claims.GetIndexer()).List, c.serveClaim),
			each(ctx, corelisters.NewPersistentVolumeLister(volumes.GetIndexer()).List, c.reclaim),
			each(ctx, corelisters.NewServiceLister(services.GetIndexer()).List, c.serveBalancer))
		if err != nil {
			log.Print(err)
			time.AfterFunc(time.Second, wake)
		}
	}
}

func each[T any](ctx context.Context, list func(labels.Selector) ([]T, error), serve func(context.Context, T) error) error {
	objects, err := list(labels.Everything())
	for _, object := range objects {
		err = errors.Join(err, serve(ctx, object))
	}
	return err
}
