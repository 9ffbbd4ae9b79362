#!/usr/bin/env bash
# Usage: prerequisites.sh go|tools|lab TOOLS_STAMP PACKAGE:FILE...
# Says in one line what is missing, before any work starts. For the lab, it then installs missing Debian packages.
set -euo pipefail
level=$1 stamp=$2
shift 2

refuse() {
	echo "$1" >&2
	exit 1
}
have() { command -v "$1" >/dev/null || [[ $1 == /* && -e $1 ]]; }

if [[ $level == lab ]]; then
	[[ $OSTYPE == linux* ]] || refuse "The lab needs Linux; 'make unit' works here."
	((EUID == 0)) || refuse "The lab needs root, for namespaces and cgroups: run this with sudo, or run 'make unit'."
fi
have go || refuse "Go is not on PATH: install Go 1.26 or later."
[[ $level != go ]] || exit 0
[[ -e $stamp ]] || have micromamba || refuse "micromamba is not on PATH: install it, so that make can fetch the pinned tools."
[[ $level == lab ]] || exit 0

missing=()
for entry; do
	have "${entry#*:}" || missing+=("${entry%%:*}")
done
((${#missing[@]})) || exit 0
have apt-get || refuse "The lab needs the equivalents of these Debian packages: ${missing[*]}."
echo "Installing Debian packages: ${missing[*]}"
apt-get update -qq
DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends "${missing[@]}" >/dev/null
