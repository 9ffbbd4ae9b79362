# The pinned tools. Each set is installed on first use into a folder named after its pins, so clones share it.

CONDA_PACKAGES := kubernetes-server=1.34.3 kubernetes-client=1.34.3 etcd=3.4.16 coredns=1.8.4 \
	kubernetes-helm=4.2.0 grpcurl=1.9.3 buf=1.66.0 golangci-lint=2.12.2 prometheus=2.34.0
GO_PACKAGES := sigs.k8s.io/controller-tools/cmd/controller-gen@v0.22.0 \
	google.golang.org/protobuf/cmd/protoc-gen-go@v1.36.12 \
	google.golang.org/grpc/cmd/protoc-gen-go-grpc@v1.6.2
# Only the lab needs these, as PACKAGE:FILE. A package is installed if its program or file is missing.
DEBIAN_PACKAGES := containerd:containerd containerd:ctr runc:runc containernetworking-plugins:/usr/lib/cni/ptp \
	iproute2:ip iptables:iptables nftables:nft conntrack:conntrack busybox-static:/usr/share/doc/busybox-static \
	kcat:kcat util-linux:nsenter maven:mvn openjdk-17-jdk-headless:jlink gcc:cc libc6-dev:/usr/include/resolv.h

CACHE := $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/ballast
pins = $(firstword $(shell echo '$(1)' | cksum))
TOOLS := $(CACHE)/tools-$(call pins,$(CONDA_PACKAGES))
GO_TOOLS := $(CACHE)/go-tools-$(call pins,$(GO_PACKAGES))

$(TOOLS)/.done:
	@echo "Installing Kubernetes, Helm, Prometheus and the linters into $(TOOLS)"
	@rm -rf $(TOOLS)
	@micromamba create -q -y -p $(TOOLS) --override-channels -c conda-forge $(CONDA_PACKAGES)
	@touch $@

$(GO_TOOLS)/.done:
	@echo "Installing the code generators into $(GO_TOOLS)"
	@for package in $(GO_PACKAGES); do GOBIN=$(GO_TOOLS) go install $$package; done
	@touch $@
