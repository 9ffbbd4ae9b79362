#!/usr/bin/env bash
# Runs a command, and fails if it changed, added or removed a file that git does not ignore.
set -euo pipefail

sums() {
	git ls-files --cached --others --exclude-standard | while read -r file; do
		[[ ! -f $file ]] || cksum "$file"
	done | sort -k3
}

before=$(sums)
"$@"
if ! changes=$(diff <(echo "$before") <(sums)); then
	echo "These generated files were out of date; commit them as they are now:" >&2
	awk '/^[<>]/ {print "  " $4}' <<<"$changes" | sort -u >&2
	exit 1
fi
