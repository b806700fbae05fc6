#!/bin/sh
# Usage: install-packages.sh GROUP...
# Installs the missing system packages of each group (build, test, lint or package) on Debian and Ubuntu.
# On other systems it checks what it can, and says what to install.
set -eu

debian_packages() {
	case $1 in
	build) echo make gcc libc6-dev pkg-config libgl1-mesa-dev xorg-dev libwayland-dev libxkbcommon-dev libgtk-3-dev ;;
	test) echo xvfb xauth x11-xkb-utils xdotool openbox libgl1-mesa-dri imagemagick xclip tiled graphviz g++ python3 default-jdk-headless procps time chromium poppler-utils ;;
	lint) echo nodejs npm shellcheck pyflakes3 mypy g++ cppcheck ;;
	package) echo gcc-mingw-w64-x86-64 xz-utils zip git ;;
	*) echo "$0: '$1' is not a group; use build, test, lint or package" >&2 && exit 2 ;;
	esac
}

# The programs that each group brings, for systems whose package names we do not know.
programs() {
	case $1-$(uname -s) in
	build-Linux) echo gcc pkg-config ;;
	build-*) echo gcc ;;
	test-Linux) echo Xvfb xauth setxkbmap xdotool openbox import xclip tiled dot g++ python3 javac ps chromium pdftotext ;;
	test-*) echo tiled dot g++ python3 javac ;;
	lint-*) echo node npm shellcheck pyflakes3 mypy g++ cppcheck ;;
	package-*) echo x86_64-w64-mingw32-gcc xz zip git ;;
	esac
}

# A package counts as installed when another one provides its name, as pkgconf does for pkg-config.
installed_names() {
	dpkg-query --show --showformat '${db:Status-Status} ${Package}, ${Provides}\n' |
		sed -n 's/^installed //p' | tr ',' '\n' | awk '{ print $1 }'
}

install_with_apt() {
	installed=$(installed_names)
	missing=
	for group; do
		wanted=$(debian_packages "$group")
		for package in $wanted; do
			echo "$installed" | grep -qxF "$package" || missing="$missing $package"
		done
	done
	[ -n "$missing" ] || return 0

	sudo=
	if [ "$(id -u)" -ne 0 ]; then
		sudo=sudo
		if ! command -v sudo >/dev/null; then
			echo "System packages are missing. As root, run: apt-get update && apt-get install$missing" >&2
			exit 1
		fi
	fi
	echo "Installing system packages:$missing" >&2
	# One broken third-party source fails the update, though the packages may still be there.
	$sudo apt-get update -qq || echo "apt-get update failed; trying the lists at hand" >&2
	# shellcheck disable=SC2086 # $missing is a list
	$sudo env DEBIAN_FRONTEND=noninteractive \
		apt-get install -qq --yes --no-install-recommends -o DPkg::Lock::Timeout=300 $missing
}

say_what_to_install() {
	missing=
	for group; do
		for program in $(programs "$group"); do
			command -v "$program" >/dev/null || missing="$missing $program"
		done
		[ "$group-$(uname -s)" = build-Linux ] || continue
		for library in gl x11 xcursor xi xinerama xrandr xxf86vm wayland-client xkbcommon gtk+-3.0; do
			pkg-config --exists "$library" 2>/dev/null || missing="$missing $library(headers)"
		done
	done
	[ -n "$missing" ] || return 0

	echo "Install these with your system's package manager, then try again:$missing" >&2
	case $(uname -s) in
	Darwin) echo "The compiler comes with: xcode-select --install" >&2 ;;
	MINGW* | MSYS*) echo "The compiler comes with MSYS2's package mingw-w64-x86_64-toolchain." >&2 ;;
	*) for group; do echo "Debian's names for them are among: $(debian_packages "$group")" >&2; done ;;
	esac
	exit 1
}

if [ "$(uname -s)" = Linux ] && command -v apt-get >/dev/null && command -v dpkg-query >/dev/null; then
	install_with_apt "$@"
else
	say_what_to_install "$@"
fi
