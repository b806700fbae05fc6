#!/usr/bin/env python3
"""Input validator: exits with 42 if standard input is a valid maze, and with 43 if not."""
import re
import sys

SIDE = «MaxMazeSide»


def first_breach(text: bytes) -> str:
    row = rb'"[.#*A-Za-z]{1,%d}"' % SIDE
    if not re.fullmatch(rb"\{%s(,(\n ?)?%s){0,%d}\}\n" % (row, row, SIDE - 1), text):
        return f'expected {{"row","row",...}} and a line break: 1 to {SIDE} rows of 1 to {SIDE} characters, each . # * or a letter'
    if len({len(found) for found in re.findall(row, text)}) != 1:
        return "the rows differ in length"
    if text.count(b"*") != 1:
        return "the maze needs exactly one exit"
    doors = re.findall(rb"[A-Z]", text)
    if len(doors) != len(set(doors)):
        return "two doors share a letter"
    return ""


if __name__ == "__main__":
    breach = first_breach(sys.stdin.buffer.read())
    if breach:
        print(breach, file=sys.stderr)
    sys.exit(43 if breach else 42)
