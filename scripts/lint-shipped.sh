#!/bin/sh
# Lints and type-checks the shell scripts, and the Python and C++ in problem packages. Those are
# checked as a judge gets them, with their shared parts pasted in and their limits filled in.
set -eu
cd "$(dirname "$0")/.."

shellcheck .ci/run scripts/*.sh

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
trap 'exit 130' INT TERM
go build -o "$work/mazewright-cli" ./cmd/mazewright-cli
for problem in maze-with-keys puzzle-rooms cross-the-maze; do
	"$work/mazewright-cli" judge package --quiet "$problem" "$work/$problem" >/dev/null
done
"$work/mazewright-cli" judge package --quiet cross-the-maze "$work/official" --official >/dev/null

testdata=$PWD/judge/testdata
pyflakes3 "$testdata"
cd "$work"
pyflakes3 .
for package in */; do
	mypy --strict --ignore-missing-imports --no-error-summary "$package"*_validators/*.py
done

# The driver is compiled after a contestant's class.
mv maze-with-keys/attachments/driver.cpp driver.cpp
printf '#include <string>\n#include <vector>\nstruct MazeWithKeys { int startingPoints(std::vector<std::string>); };\n' >class.h
strict='-fsyntax-only -std=c++11 -Wall -Wextra -Wpedantic -Werror'
# shellcheck disable=SC2086 # $strict is a list
{
	g++ $strict -include class.h driver.cpp
	g++ $strict -I "$testdata" ./*/polygon/*.cpp ./*/submissions/*/*.cpp
}
for program in driver.cpp ./*/polygon/*.cpp ./*/submissions/*/*.cpp; do
	cppcheck --quiet --error-exitcode=1 --enable=warning,portability --std=c++11 -I "$testdata" "$program"
done
