#!/bin/sh
# Usage: package.sh [linux] [windows] [cli]
# Writes the release packages to dist/; all of them by default. It runs on Linux.
set -eu
cd "$(dirname "$0")/.."

fyne_tool=fyne.io/tools/cmd/fyne@v1.7.4
dist=$PWD/dist
notices=THIRD-PARTY-NOTICES.txt
version=$(sed -n 's/^Version = "\(.*\)"$/\1/p' FyneApp.toml)
app_id=$(sed -n 's/^ID = "\(.*\)"$/\1/p' FyneApp.toml)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
trap 'exit 130' INT TERM

# fyne package rewrites FyneApp.toml and writes beside the sources, so each run gets a fresh copy of them.
fyne_package() {
	[ -x "$work/fyne" ] || GOBIN=$work go install "$fyne_tool"
	rm -rf "$work/source"
	mkdir "$work/source"
	tar -c --exclude=./.git --exclude=./dist . | tar -x -C "$work/source"
	target=$1
	shift
	(cd "$work/source" && env "$@" "$work/fyne" package --release --target "$target")
}

# Fyne's archive has the program, its icon and its desktop entry. This adds the file type, the
# shell completions and the notices, with a Makefile that installs them too.
package_linux() {
	fyne_package linux
	tar -x -f "$work/source/Mazewright.tar.xz" -C "$work"
	root=$work/mazewright
	prefix=$root/usr/local
	install -D -m 644 scripts/linux/file-type.xml "$prefix/share/mime/packages/$app_id.xml"
	install -m 644 scripts/linux/Makefile "$root/Makefile"
	sed -i '/^MimeType=/d; /^Exec=/a MimeType=application/x-mazewright;' "$prefix/share/applications/$app_id.desktop"
	# A file manager looks for a file type's icon in the theme, and never in pixmaps.
	icon=$prefix/share/pixmaps/$app_id.png
	side=$(od -A n -t u4 --endian=big -j 16 -N 4 "$icon" | tr -d ' ') # the width in the PNG's header
	install -D -m 644 "$icon" "$prefix/share/icons/hicolor/${side}x$side/apps/$app_id.png"
	rm -r "$prefix/share/pixmaps"
	add_completion bash "$prefix/share/bash-completion/completions/mazewright"
	add_completion zsh "$prefix/share/zsh/site-functions/_mazewright"
	add_completion fish "$prefix/share/fish/vendor_completions.d/mazewright.fish"
	mkdir -p "$prefix/share/doc/mazewright"
	scripts/notices.sh . >"$prefix/share/doc/mazewright/$notices"
	tar -c -J --owner=0 --group=0 -f "$dist/mazewright-$version-linux-$(go env GOARCH).tar.xz" -C "$work" mazewright
}

add_completion() {
	mkdir -p "$(dirname "$2")"
	"$prefix/bin/mazewright" completion "$1" >"$2"
}

# archive NAME packs the folder of that name, in the form that its platform opens.
archive() {
	case $1 in
	*-windows-*) rm -f "$dist/$1.zip" && (cd "$work" && zip -q -r "$dist/$1.zip" "$1") ;;
	*) tar -c -z --owner=0 --group=0 -f "$dist/$1.tar.gz" -C "$work" "$1" ;;
	esac
}

package_windows() {
	name=mazewright-$version-windows-amd64
	fyne_package windows GOARCH=amd64 CC=x86_64-w64-mingw32-gcc
	install -D "$work/source/Mazewright.exe" "$work/$name/Mazewright.exe"
	{
		CGO_ENABLED=1 GOOS=windows GOARCH=amd64 scripts/notices.sh .
		printf '\n======== The MinGW-w64 runtime\n\n'
		cat "${MINGW_NOTICE:-/usr/share/doc/mingw-w64-common/copyright}"
	} >"$work/$name/$notices"
	archive "$name"
}

package_cli() {
	for platform in linux-amd64 linux-arm64 darwin-amd64 darwin-arm64 windows-amd64; do
		name=mazewright-cli-$version-$platform
		(
			export CGO_ENABLED=0 GOOS="${platform%-*}" GOARCH="${platform#*-}"
			go build -trimpath -ldflags '-s -w' -o "$work/$name/" ./cmd/mazewright-cli
			scripts/notices.sh ./cmd/mazewright-cli >"$work/$name/$notices"
		)
		archive "$name"
	done
}

[ $# -gt 0 ] || set -- linux windows cli
mkdir -p "$dist"
for part; do
	case $part in
	linux | windows | cli)
		echo "Packaging: $part"
		"package_$part"
		;;
	*) echo "$0: '$part' is not a package; use linux, windows or cli" >&2 && exit 2 ;;
	esac
done
(cd "$dist" && sha256sum mazewright-* >SHA256SUMS && ls -1)
