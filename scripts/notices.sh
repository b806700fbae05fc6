#!/bin/sh
# Usage: notices.sh PACKAGE
# Prints the licence notices of all that a Go package links, on the platform that GOOS and GOARCH name.
set -eu
cd "$(dirname "$0")/.."

# notice TITLE FILE
notice() {
	printf '\n======== %s\n\n' "$1"
	cat "$2"
}

modules=$(go list -deps -f '{{with .Module}}{{if not .Main}}{{.Path}}@{{.Version}} {{.Dir}}{{end}}{{end}}' "$1")
echo 'Mazewright includes the software and fonts below, each under its own terms.'
notice "Go $(go env GOVERSION)" "$(go env GOROOT)/LICENSE"
echo "$modules" | sort -u | while read -r module dir; do
	# A font, or code that a library took from another, has a notice in its own folder.
	files=$(cd "$dir" && find . -name testdata -prune -o -name cmd -prune -o -type f ! -name '*.go' \( -iname 'licen[cs]e*' \
		-o -iname 'copying*' -o -iname 'notice*' -o -path '*/gofont/ttfs/README' \) -print | LC_ALL=C sort)
	[ -n "$files" ] || { echo "$0: $module has no licence file" >&2 && exit 1; }
	echo "$files" | while read -r file; do notice "$module: ${file#./}" "$dir/$file"; done
done
