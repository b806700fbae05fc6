import os
import re
import sys
from typing import Callable, List, TYPE_CHECKING

if TYPE_CHECKING:
    from dmoj.result import CheckerResult

MAX_OUTPUT = 8 << 20


class Wrong(Exception):
    """The contestant's output is wrong. Any other exception is a fault of the test data."""


class Words:
    """The contestant's output, one word at a time."""

    def __init__(self, text: bytes) -> None:
        if len(text) > MAX_OUTPUT:
            raise Wrong("the output is larger than 8 MB")
        self.matches = re.finditer(rb"\S+", text)
        self.next = b""
        self.take()

    def take(self) -> bytes:
        word, match = self.next, next(self.matches, None)
        self.next = match.group() if match else b""
        return word

    def number(self, what: str) -> int:
        if not re.fullmatch(rb"0|[1-9][0-9]{0,8}", self.next):
            raise Wrong(f"expected {what}")
        return int(self.take())


Replay = Callable[[List[int], List[bytes], Words], None]


def first_fault(replay: Replay, given: bytes, answer: bytes, output: bytes) -> str:
    """Returns what is wrong with the output, or nothing."""
    try:
        words = Words(output)
        replay([int(word) for word in given.split()], answer.split(), words)
        return "the output goes on after the answer" if words.next else ""
    except Wrong as fault:
        return str(fault)


def judge_for_kattis(replay: Replay) -> int:
    with open(sys.argv[1], "rb") as given, open(sys.argv[2], "rb") as answer:
        fault = first_fault(replay, given.read(), answer.read(), sys.stdin.buffer.read(MAX_OUTPUT + 1))
    if not fault:
        return 42
    with open(os.path.join(sys.argv[3], "judgemessage.txt"), "w") as message:
        print(fault, file=message)
    return 43


def checker_for_dmoj(replay: Replay) -> Callable[..., "CheckerResult"]:
    def checker(process_output: bytes, judge_output: bytes, judge_input: bytes, point_value: float, **_: object) -> "CheckerResult":
        from dmoj.result import CheckerResult

        fault = first_fault(replay, bytes(judge_input), judge_output, process_output)
        return CheckerResult(not fault, 0 if fault else point_value, feedback=fault)

    return checker
