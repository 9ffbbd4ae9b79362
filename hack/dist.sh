#!/usr/bin/env bash
# Usage: dist.sh OUT TAG REGISTRY OS/ARCH...
# Writes a release's files into OUT. REGISTRY may be empty; it is where the plain YAML expects the images.
set -euo pipefail
cd "$(dirname "$0")/.."
out=$1 tag=$2 registry=$3
shift 3
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
files=$scratch/files
mkdir "$files"
cp LICENSE "$scratch"

for platform; do
	os=${platform%/*} arch=${platform#*/}
	echo "Building for $platform"
	GOOS=$os GOARCH=$arch CGO_ENABLED=0 go build -ldflags '-s -w' -o "$scratch/" ./cluster-operator/cmd/kubectl-ballast
	tar -czf "$files/kubectl-ballast-$tag-$os-$arch.tar.gz" -C "$scratch" kubectl-ballast LICENSE
	[[ $os == linux ]] || continue
	go run ./integration/cmd/images -tag "$tag" -arch "$arch" -out "$scratch" >/dev/null
	for image in "$scratch"/*.tar; do
		mv "$image" "$files/$(basename "$image" .tar)-$tag-$os-$arch.tar"
	done
done

helm package charts/ballast --app-version "$tag" --destination "$files" >/dev/null
plain() {
	cat <<-END
		# Ballast, in ballast-system, serving every namespace.
		#   Install or upgrade: kubectl apply -f $1
		#   Remove:             kubectl delete -f $1 -l app.kubernetes.io/name=ballast
		# WITHOUT THAT SELECTOR, kubectl delete also deletes the CRDs in this file, and all resources of their kinds.
		apiVersion: v1
		kind: Namespace
		metadata: {name: ballast-system}
	END
	helm template ballast "$files"/ballast-*.tgz --namespace ballast-system --kube-version 1.30.0 --set "besideStrimzi=$2" \
		--set watchAnyNamespace=true --set-string "image.registry=$registry" | sed '/^# Source: /d; /app.kubernetes.io\/managed-by: Helm$/d'
}
plain ballast.yaml false >"$files/ballast.yaml"
plain ballast-beside-strimzi.yaml true >"$files/ballast-beside-strimzi.yaml"

(cd "$files" && shasum=$(sha256sum -- *) && echo "$shasum" >SHA256SUMS)
mkdir -p "$out"
mv "$files"/* "$out"
ls -1 "$out"/*
