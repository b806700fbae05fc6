import re
import sys
from typing import List, NoReturn, Tuple


def reject(reason: str) -> NoReturn:
    print(reason, file=sys.stderr)
    sys.exit(43)


def read_lines() -> List[bytes]:
    *lines, rest = sys.stdin.buffer.read().split(b"\n")
    if rest or not lines:
        reject("the input must end with a line break")
    return lines


def numbers(lines: List[bytes], index: int, *limits: int) -> Tuple[int, ...]:
    """Reads one line of numbers, each from 1 to its limit, parted by single spaces."""
    words = lines[index].split(b" ")
    if len(words) != len(limits):
        reject(f"line {index + 1}: expected {len(limits)} number(s)")
    for word, limit in zip(words, limits):
        if not re.fullmatch(rb"[1-9][0-9]{0,8}", word) or int(word) > limit:
            reject(f"line {index + 1}: expected a number from 1 to {limit}")
    return tuple(map(int, words))
