#!/usr/bin/env python3
"""Input validator: exits with 42 if standard input is valid, and with 43 if not.

Usage: validate.py [WIDEST] < INPUT, where WIDEST is the test group's limit on widths.
"""
from strict_input import *


def validate(lines: List[bytes], widest: int) -> None:
    (count,) = numbers(lines, 0, «MaxRooms»)
    if len(lines) != 1 + count:
        reject(f"expected {count} widths, one a line")
    for index in range(1, len(lines)):
        numbers(lines, index, widest)


if __name__ == "__main__":
    validate(read_lines(), int(sys.argv[1]) if len(sys.argv) > 1 else «MaxRoomWidth»)
    sys.exit(42)
