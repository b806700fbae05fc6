#!/usr/bin/env python3
"""Walks each room that a contestant drew, and holds its distance against the answer file's.

For Kattis: replay.py INPUT ANSWER FEEDBACK_DIR < OUTPUT exits with 42 to accept and 43 to reject.
For DMOJ: the function `check`.
"""
from harness import *


def distance(cells: str, width: int) -> int:
    """Returns the moves from S to E, or -1. The cells are the four rows, one after another."""
    queue = [cells.index("S")]
    moves = {queue[0]: 0}
    for at in queue:
        row, col = divmod(at, width)
        for r, c in (row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1):
            to = r * width + c
            if 0 <= r < 4 and 0 <= c < width and cells[to] != "#" and to not in moves:
                moves[to] = moves[at] + 1
                queue.append(to)
    return moves.get(cells.index("E"), -1)


def replay(given: List[int], answer: List[bytes], output: Words) -> None:
    for index, width in enumerate(given[1:]):
        room = f"room {index + 1}"
        stated = output.number(f"the distance of {room}")
        rows = [output.take() for _ in range(4)]
        if any(len(row) != width or row.strip(b"SE#.") for row in rows):
            raise Wrong(f"{room}: expected 4 rows of {width} characters, each S, E, # or .")
        cells = b"".join(rows).decode()
        if cells.count("S") != 1 or cells.count("E") != 1:
            raise Wrong(f"{room}: expected one S and one E")
        real, best = distance(cells, width), int(answer[5 * index])
        if real < 0:
            raise Wrong(f"{room}: no walk leads from S to E")
        if real != stated:
            raise Wrong(f"{room}: the stated distance is {stated}, but the real one is {real}")
        if real < best:
            raise Wrong(f"{room}: valid, but {real} where {best} is possible")
        if real > best:
            raise ValueError(f"{room}: the contestant's {real} beats the answer file's {best}")


check = checker_for_dmoj(replay)

if __name__ == "__main__":
    sys.exit(judge_for_kattis(replay))
