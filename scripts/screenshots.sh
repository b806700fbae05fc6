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

# launch WIDTH HEIGHT THEME [FILE] opens the editor with preferences of its own.
launch() {
	local config
	config=$(mktemp -d -p "$scratch")
	mkdir "$config/mazewright"
	printf '{"version":1,"width":%d,"height":%d,"theme":"%s"}' "$1" "$2" "$3" >"$config/mazewright/preferences.json"
	xdotool mousemove 0 0
	XDG_CONFIG_HOME=$config FYNE_SCALE=1 "$scratch/mazewright" "${@:4}" &
	editor=$!
	window=$(xdotool search --sync --onlyvisible --name " - Mazewright")
	xdotool windowfocus --sync "$window" sleep 3
}

quit() {
	kill "$editor"
	wait "$editor" || true
	editor=
}

press() { xdotool key --delay 100 "$@" sleep 1; }

# keep NAME FILE stores a picture with a palette, at about a third of its size.
keep() { convert "$2" -strip +dither -colors 255 -define png:compression-level=9 "PNG8:docs/images/$1.png"; }

# shoot NAME [SECONDS] first waits for the answers.
shoot() {
	sleep "${2:-3}"
	import -silent -window "$window" "$scratch/shot.png"
	keep "$1" "$scratch/shot.png"
}

# The guide's "Your first dungeon". It paints from the keyboard, so that it does not depend on the window's layout.
launch 1024 640 light
press ctrl+n
press Return
awk '/^```/ { if (inside) exit; inside = 1; next } inside' docs/guide.md | xclip -selection clipboard
press ctrl+v
press ctrl+t
press R e d
shoot first-tile
press Return
press Down Right Return
press Down Down Right Right Right Return
press ctrl+t
press Down Down Down Down Down Down T e a l Return
press Up Right Right Right Right Return
press Down Right Right Return
press c Down Left Left Left Left Return
press r # the Select tool, which lays no preview of the brush over the level
shoot first-softlock
press shift+F6
shoot first-safe
press ctrl+c
xclip -selection clipboard -out >"$scratch/first.maze"
quit
"$scratch/mazewright" softlocks "$scratch/first.maze"
"$scratch/mazewright" share "$scratch/first.maze" "$scratch/first.html" --title 'My first dungeon'
# Chromium's sandbox does not start for root, and the page is our own.
chromium --headless --no-sandbox --user-data-dir="$scratch/chromium" --window-size=1024,560 --screenshot="$scratch/shot.png" "file://$scratch/first.html" 2>/dev/null
keep first-game "$scratch/shot.png"

launch 1280 760 light examples/temple.maze
shoot starts 6
quit

launch 1120 720 light examples/keep.maze
press ctrl+2
shoot room 13
quit

launch 1120 720 dark examples/office.maze
press ctrl+3
sleep 2
press period period period period period period
shoot escape
quit
