package cloud

import (
	"context"
	"net/netip"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// serveBalancer gives a load balancer an address, which kube-proxy then serves. The address ends as the Service's
// cluster IP does, so no two are the same; a loadBalancerIP in the lab's range is granted as it is.
func (c cloud) serveBalancer(ctx context.Context, service *corev1.Service) error {
	if service.Spec.Type != corev1.ServiceTypeLoadBalancer || len(service.Status.LoadBalancer.Ingress) > 0 {
		return nil
	}
	address, err := netip.ParseAddr(service.Spec.LoadBalancerIP)
	if err != nil || !c.balancers.Contains(address) {
		clusterIP, err := netip.ParseAddr(service.Spec.ClusterIP)
		if err != nil {
			return err
		}
		network, host := c.balancers.Addr().As4(), clusterIP.As4()
		address = netip.AddrFrom4([4]byte{network[0], network[1], host[2], host[3]})
	}
	service = service.DeepCopy()
	service.Status.LoadBalancer.Ingress = []corev1.LoadBalancerIngress{{IP: address.String()}}
	_, err = c.client.CoreV1().Services(service.Namespace).UpdateStatus(ctx, service, metav1.UpdateOptions{})
	return err
}
