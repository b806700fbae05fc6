#!/usr/bin/env bash
# Makes the pictures in docs/images from the real editor, on a display of its own.
set -euo pipefail
cd "$(dirname "$0")/.."

if [ "${1:-}" != --on-display ]; then
	scripts/install-packages.sh build test
	exec xvfb-run --auto-servernum --server-args='-screen 0 1400x900x24 -noreset' scripts/screenshots.sh --on-display
fi

scratch=$(mktemp -d)
openbox >/dev/null &
manager=$!
editor=
trap 'kill $manager $editor; rm -rf "$scratch"' EXIT
go build -o "$scratch/mazewright" .
mkdir -p docs/images

# shoot NAME EXAMPLE THEME PANEL [XDOTOOL COMMAND...]
shoot() {
	local name=$1 example=$2 config=$scratch/$1 window
	mkdir -p "$config/mazewright"
	printf '{"version":1,"width":1120,"height":720,"theme":"%s","panel":%d}' "$3" "$4" >"$config/mazewright/preferences.json"
	shift 4
	xdotool mousemove 0 0
	XDG_CONFIG_HOME=$config FYNE_SCALE=1 "$scratch/mazewright" "examples/$example.maze" &
	editor=$!
	window=$(xdotool search --sync --onlyvisible --name "$example.maze - Mazewright")
	xdotool windowfocus --sync "$window" sleep 3 "${@/WINDOW/$window}" sleep 2
	import -silent -window "$window" -strip "docs/images/$name.png"
	kill "$editor"
	wait "$editor" || true
	editor=
}

shoot starts softlock light 0
shoot room keep light 1 sleep 10
shoot escape office dark 2 key period period period period period period
