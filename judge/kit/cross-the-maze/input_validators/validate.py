#!/usr/bin/env python3
"""Input validator: exits with 42 if standard input is valid, and with 43 if not."""
from strict_input import *


def validate(lines: List[bytes]) -> None:
    count, rows, cols = numbers(lines, 0, «MaxCrowd», «MaxCrowdSide», «MaxCrowdSide»)
«- if .Official»
    if rows * cols > «MaxOfficialCells»:
        reject("the grid has more than «MaxOfficialCells» cells")
«- end»
    if len(lines) != 1 + 2 * count:
        reject(f"expected {count} adventurers and {count} ropes, one a line")
    cells = [numbers(lines, index, rows, cols) for index in range(1, len(lines))]
    if len(set(cells[:count])) != count:
        reject("two adventurers share a cell")
    if len(set(cells[count:])) != count:
        reject("two ropes share a cell")
«- if .Official»
    if len(set(cells)) == count:
        reject("every adventurer starts under a rope, so the time is 0")
«- end»


if __name__ == "__main__":
    validate(read_lines())
    sys.exit(42)
