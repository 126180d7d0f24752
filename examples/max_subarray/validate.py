"""In the testlib convention: exit status 0 means valid."""

import sys

count, values = sys.stdin.read().splitlines()
assert 1 <= int(count) <= 1000, "n is out of range"
assert len(values.split()) == int(count), "there must be n values"
assert all(abs(int(value)) <= 100 for value in values.split()), "a value is out of range"
