SHELL := bash
.SHELLFLAGS := -euo pipefail -c
.DEFAULT_GOAL := help
.NOTPARALLEL:
MAKEFLAGS += --no-print-directory

include hack/tools.mk

MODULES := proto services cluster-operator roller drain-cleaner integration
TAGS := apiserver,lab,mutants,strimzi,certmanager,routes
KAFKA_VERSIONS ?= 4.4.0
E2E_KAFKA_VERSIONS ?= 4.4.0 4.3.1 3.9.2
OLD_KAFKA_VERSIONS ?= 4.0.2 3.7.2 3.4.1
TAG ?= $(shell sed -n 's/^appVersion: *"\{0,1\}\([^"]*\)"\{0,1\}/\1/p' charts/ballast/Chart.yaml)
REGISTRY ?=
LOAD ?=
RUN ?=
SKIP ?=
SEED ?=
BENCH ?=
DURATION ?=
STORY ?=
STRIMZI ?=
CERT_MANAGER ?=
ROUTE_CRDS ?=
PLATFORMS ?= linux/amd64 linux/arm64 darwin/amd64 darwin/arm64
# The scenarios that `make test` runs: the drain, and one for each other capability.
LEADING := ^(TestDrainEachNode|TestFullRoll|TestOneFaultOfEachKind|TestScaleBrokers|TestTakeOverFromStandIn|TestTopicsAndUsers|TestZooKeeperClusterIsRepairedAndDrained)$$

export CGO_ENABLED := 0
export GOFLAGS := -trimpath -buildvcs=false
export LAB_DIR := $(abspath $(or $(LAB_DIR),.lab))
# This cache holds files' full paths, so a checkout cannot share it with another.
export GOLANGCI_LINT_CACHE := $(CURDIR)/bin/lint-cache
export KUBEBUILDER_ASSETS := $(TOOLS)/bin
export PATH := $(TOOLS)/bin:$(GO_TOOLS):$(PATH):/usr/sbin:/sbin

.PHONY: help build images generate lint generated portable unit apiserver race sim test e2e takeover issuer routes chaos bench dist demo lab-up lab-start lab-down
.PHONY: bin/lab need-go need-tools need-lab scenarios

help: ## List the targets
	@awk -F ':.*## ' '/^[a-z0-9-]+:.*## / {printf "  %-10s %s\n", $$1, $$2}' Makefile

build: need-go ## Build the services and kubectl-ballast into bin/
	go build -o bin/ ./cluster-operator/cmd/{cluster-operator,ballast-start,ballast-lag,ballast-plugins,kubectl-ballast} ./roller/cmd/roller \
		./drain-cleaner/cmd/drain-cleaner

images: need-go ## Build the service images into dist/; or push them to REGISTRY=host/prefix, or LOAD=kind|minikube|k3s|k3d
	@env -u GOOS -u GOARCH go run ./integration/cmd/images -tag '$(TAG)' -registry '$(REGISTRY)' -load '$(LOAD)' -arch '$(GOARCH)'

dist: need-tools $(TOOLS)/.done ## Write a release's files into dist/ballast-TAG; PLATFORMS= picks some
	@hack/dist.sh 'dist/ballast-$(TAG)' '$(TAG)' '$(REGISTRY)' $(PLATFORMS)

generate: need-tools $(TOOLS)/.done $(GO_TOOLS)/.done ## Regenerate the gRPC code, deep copies and CRDs
	cd proto && buf generate
	cd services && controller-gen object paths=./api/...
	go run ./cluster-operator/cmd/crdgen

generated: need-tools ## Check that the generated files are current
	@hack/unchanged-by.sh $(MAKE) generate

lint: need-tools $(TOOLS)/.done ## Run go vet, golangci-lint, buf lint, buf breaking and helm lint
	go vet -tags $(TAGS) work
	golangci-lint run --allow-serial-runners $(MODULES:%=./%/...)
	cd proto && buf lint && buf breaking --against released.binpb
	helm lint --strict charts/ballast
	helm lint --strict charts/ballast --set monitoring.podMonitors=true,monitoring.alerts=true,monitoring.dashboard=true

portable: need-go ## Check that the command that builds the images compiles for a Mac
	GOOS=darwin GOARCH=arm64 go build -o /dev/null ./integration/cmd/images

unit: need-go ## Run the unit tests; needs no root and no lab
	go test work

apiserver: need-tools $(TOOLS)/.done ## Run the unit tests and those against a real API server
	go test -tags apiserver -timeout 30m work

# The packages left out have one thread, so -race would only slow them down.
race: need-tools $(TOOLS)/.done ## Run the same tests with the race detector
	CGO_ENABLED=1 go test -race -tags apiserver -timeout 30m $$(go list -tags apiserver work | grep -vE '/internal/(sim|balance|decide|pki|validate)$$')

sim: need-go ## Simulate 10,000 histories, then show that removing any safety rule is caught
	go test ./roller/internal/sim -run Histories -v -timeout 60m -histories 10000
	go test ./roller/internal/sim -tags mutants -run Removing -v -timeout 60m
	go test ./cluster-operator/internal/decide -timeout 60m -histories 30

test: need-lab lint generated portable apiserver ## Run all of the above checks, then the leading scenarios on the lab
	@$(MAKE) scenarios KAFKA_VERSIONS='$(E2E_KAFKA_VERSIONS)' RUN='$(LEADING)' SKIP=TestTopicsAndUsers/a_thousand_topics

e2e: DEBIAN_PACKAGES += postgresql:/usr/lib/postgresql
e2e: need-lab $(if $(value RUN),,race) ## Run the tests with the race detector, and every scenario on the lab; RUN=pattern picks some scenarios
	@# A scenario cannot download the last release's needs, or Keycloak. Without one, only its own scenario fails.
	-@go run ./integration/released/build
	-@go run ./integration/cmd/keycloak
	@$(MAKE) scenarios KAFKA_VERSIONS='$(E2E_KAFKA_VERSIONS) $(OLD_KAFKA_VERSIONS)'
	@$(if $(STRIMZI),$(MAKE) takeover,echo "NOT RUN: the take-over from a real Strimzi, as STRIMZI names no folder. See docs/development.md.")
	@$(if $(CERT_MANAGER),$(MAKE) issuer,echo "NOT RUN: certificates from a real cert-manager, as CERT_MANAGER names no folder. See docs/development.md.")
	@$(if $(ROUTE_CRDS),$(MAKE) routes,echo "NOT RUN: Routes and TLSRoutes, as ROUTE_CRDS names no folder. See docs/development.md.")

routes: need-lab $(TOOLS)/.done bin/lab ## Connect through Routes and TLSRoutes; ROUTE_CRDS=FOLDER has their two CRDs
	@if [ -z '$(ROUTE_CRDS)' ]; then echo "Name a folder with the CRDs in ROUTE_CRDS. See docs/development.md." >&2; exit 1; fi
	@bin/lab running || trap 'bin/lab down' EXIT; \
	bin/lab up -kafka '$(KAFKA_VERSIONS)'; \
	ROUTE_CRDS='$(abspath $(ROUTE_CRDS))' go test -C integration -tags lab,routes -exec '$(CURDIR)/bin/lab exec' -count 1 -timeout 30m -v -run TestRoutes ./scenarios

issuer: export PATTERN := $(or $(value RUN),TestIssuer)
issuer: need-lab $(TOOLS)/.done bin/lab ## Have a real cert-manager issue clusters' certificates; CERT_MANAGER=FOLDER has its programs and CRDs
	@if [ -z '$(CERT_MANAGER)' ]; then echo "Name a folder with cert-manager in CERT_MANAGER. See docs/development.md." >&2; exit 1; fi
	@bin/lab running || trap 'bin/lab down' EXIT; \
	bin/lab up -kafka '$(KAFKA_VERSIONS) 3.9.2'; \
	CERT_MANAGER='$(abspath $(CERT_MANAGER))' go test -C integration -tags lab,certmanager -exec '$(CURDIR)/bin/lab exec' -count 1 -timeout 60m -v -run "$$PATTERN" ./scenarios

# Each release has its own CRDs, so each gets a new lab.
takeover: export PATTERN := $(or $(value RUN),TestTakeOverFromStrimzi)
takeover: need-lab $(TOOLS)/.done bin/lab ## Take clusters over from real Strimzi releases; STRIMZI='FOLDER ...' has their images and install files
	@if [ -z '$(STRIMZI)' ]; then echo "Name a folder with a Strimzi release in STRIMZI. See docs/development.md." >&2; exit 1; fi
	@if bin/lab running; then echo "Strimzi needs a lab of its own: run 'make lab-down' first." >&2; exit 1; fi
	@trap '[ -n "$${KEEP:-}" ] || ! bin/lab running || bin/lab down' EXIT; for release in $(abspath $(STRIMZI)); do \
		bin/lab down; bin/lab start -kafka '$(E2E_KAFKA_VERSIONS)'; \
		STRIMZI=$$release go test -C integration -tags lab,strimzi -exec '$(CURDIR)/bin/lab exec' -count 1 -timeout 90m -v -run "$$PATTERN" ./scenarios; \
	done

# A lab that was already up stays up; one that was started for the scenarios is stopped.
scenarios: export PATTERN := $(value RUN)
scenarios: need-lab $(TOOLS)/.done bin/lab
	@bin/lab running || trap 'bin/lab down' EXIT; \
	bin/lab up -kafka '$(KAFKA_VERSIONS)'; \
	go test -C integration -tags lab -exec '$(CURDIR)/bin/lab exec' -count 1 -timeout 240m -v -run "$$PATTERN" -skip '$(SKIP)' ./scenarios

chaos: KAFKA_VERSIONS := $(if $(STORY),$(E2E_KAFKA_VERSIONS),$(KAFKA_VERSIONS))
chaos: lab-up ## Roll and drain through 100 faults, and judge the guarantees; SEED=, DURATION= and STORY= are optional
	@go build -o bin/chaos ./integration/cmd/chaos
	@bin/lab exec bin/chaos $(if $(SEED),-seed '$(SEED)') $(if $(DURATION),-duration '$(DURATION)') -story '$(STORY)'

# It leaves thousands of objects behind, so it has a lab of its own.
bench: need-lab $(TOOLS)/.done bin/lab ## Measure the budgets on a new lab, and write .lab/bench.json; STRIMZI=FOLDER compares with Strimzi
	@if bin/lab running; then echo "The benchmarks need a lab of their own: run 'make lab-down' first." >&2; exit 1; fi
	@go build -o bin/bench ./integration/cmd/bench
	@go test -c -o bin/plan.test ./roller/internal/plan
	@go test -c -o bin/balance.test ./cluster-operator/internal/balance
	@trap '! bin/lab running || bin/lab down' EXIT; bin/lab up -kafka '4.4.0 4.3.1'; bin/lab exec bin/bench -strimzi '$(abspath $(STRIMZI))' $(BENCH)

demo: lab-up ## Drain every node under a busy Kafka cluster, and leave the lab up
	@go build -o bin/demo ./integration/cmd/demo
	@bin/lab exec bin/demo

lab-up: need-lab $(TOOLS)/.done bin/lab ## Start the lab and install Ballast, or redeploy what changed
	@bin/lab up -kafka '$(KAFKA_VERSIONS)'

lab-start: need-lab $(TOOLS)/.done bin/lab ## Start the lab without Ballast
	@bin/lab start -kafka '$(KAFKA_VERSIONS)'

lab-down: bin/lab ## Stop the lab and delete its state
	@bin/lab down

bin/lab: need-go
	@go build -ldflags '-s -w' -o $@ ./integration/cmd/lab

need-go need-tools need-lab:
	@hack/prerequisites.sh $(@:need-%=%) $(TOOLS)/.done $(DEBIAN_PACKAGES)
