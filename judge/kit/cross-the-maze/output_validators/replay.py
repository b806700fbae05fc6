#!/usr/bin/env python3
"""Replays a contestant's plan second by second, and holds its time against the answer file's.

For Kattis: replay.py INPUT ANSWER FEEDBACK_DIR < OUTPUT exits with 42 to accept and 43 to reject.
For DMOJ: the function `check`.
"""
from typing import Dict, Tuple

from harness import *

Cell = Tuple[int, int]
STEPS = {"U": (-1, 0), "D": (1, 0), "L": (0, -1), "R": (0, 1), "S": (0, 0)}


def read_walk(output: Words, time: int, who: str) -> str:
    """Returns the moves that an adventurer makes before leaving."""
    moves = b"" if output.next[:1].isdigit() else output.take()
    walk = moves.rstrip(b"P")
    if walk.strip(b"UDLRS"):
        raise Wrong(f"{who}: the moves must be U, D, L, R or S, and then only P")
«- if .Official»
    if len(moves) != time:
«- else»
    if len(walk) > time or len(moves) > time + 1 or (moves == walk and len(walk) < time):
«- end»
        raise Wrong(f"{who}: {len(moves)} moves do not fit a time of {time}")
    return walk.decode()


def replay(given: List[int], answer: List[bytes], output: Words) -> None:
    count, rows, cols = given[:3]
    cells = list(zip(given[3::2], given[4::2]))
    waiting = {cell: index + 1 for index, cell in enumerate(cells[:count])}
    ropes = set(cells[count:])
    time, best = output.number("the time"), int(answer[0])
    if time > best:
        raise Wrong(f"the time is {time}, where {best} is possible")

    holder: Dict[Tuple[int, Cell], int] = {}
    for _ in range(count):
        row, col, rope_row, rope_col = (output.number("a row or column") for _ in range(4))
        if (row, col) not in waiting:
            raise Wrong(f"no adventurer without a plan starts on row {row}, column {col}")
        number = waiting.pop((row, col))
        who = f"adventurer {number}"
        if (rope_row, rope_col) not in ropes:
            raise Wrong(f"{who}: no unused rope is on row {rope_row}, column {rope_col}")
        ropes.remove((rope_row, rope_col))
        for second, move in enumerate(read_walk(output, time, who), 1):
            row, col = row + STEPS[move][0], col + STEPS[move][1]
            if not (1 <= row <= rows and 1 <= col <= cols):
                raise Wrong(f"second {second}: {who} walks off the grid")
            other = holder.setdefault((second, (row, col)), number)
            if other != number:
                raise Wrong(f"second {second}: adventurers {other} and {number} are both on row {row}, column {col}")
        if (row, col) != (rope_row, rope_col):
            raise Wrong(f"{who} leaves from row {row}, column {col}, which is not their rope")
    if time < best:
        raise ValueError(f"the contestant's {time} beats the answer file's {best}")


check = checker_for_dmoj(replay)

if __name__ == "__main__":
    sys.exit(judge_for_kattis(replay))
