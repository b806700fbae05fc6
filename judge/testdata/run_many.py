"""Runs a package's Python program on many cases in one process, and prints a status for each.

Usage: run_many.py kattis|dmoj PROGRAM FEEDBACK_DIR < CASES
CASES is a JSON list of {"Input", "Answer", "Stdin"}, each in base64.
"""
import base64
import collections
import io
import json
import os
import sys
import types

mode, program, folder = sys.argv[1:]
with open(program) as source:
    code = compile(source.read(), program, "exec")


def as_kattis(given, answer, stdin):
    for name, content in ("in", given), ("ans", answer):
        with open(os.path.join(folder, name), "wb") as file:
            file.write(content)
    sys.argv = [program] + ([os.path.join(folder, "in"), os.path.join(folder, "ans"), folder + os.sep] if given else [])
    sys.stdin, sys.stderr = io.TextIOWrapper(io.BytesIO(stdin)), io.StringIO()
    try:
        exec(code, {"__name__": "__main__"})
    except SystemExit as end:
        return end.code
    finally:
        sys.stderr = sys.__stderr__


def as_dmoj(given, answer, stdin):
    sys.modules["dmoj"] = types.ModuleType("dmoj")
    sys.modules["dmoj.result"] = result = types.ModuleType("dmoj.result")
    result.CheckerResult = collections.namedtuple("CheckerResult", "passed points feedback")
    module = {"__name__": "checker"}
    exec(code, module)
    verdict = module["check"](stdin, answer, judge_input=given, point_value=8, batch=1, case_position=0)
    assert verdict.passed is (verdict.points == 8) and verdict.passed is (not verdict.feedback)
    return 42 if verdict.passed else 43


for case in json.load(sys.stdin):
    texts = [base64.b64decode(case[part] or "") for part in ("Input", "Answer", "Stdin")]
    print({"kattis": as_kattis, "dmoj": as_dmoj}[mode](*texts))
