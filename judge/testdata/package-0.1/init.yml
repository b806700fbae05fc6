checker: standard
output_limit_length: 8388608
test_cases:
  - points: 0
    batched:
      - in: data/sample/01-one-door.in
        out: data/sample/01-one-door.ans
