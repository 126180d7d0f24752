import os
from pathlib import Path

import pytest

from propjudge import InputError, Source
from propjudge._model.text import printable
from propjudge._storage.files import read_bytes, staged


def test_a_file_past_the_limit_is_refused_without_reading_it():
    Path("huge").touch()
    os.truncate("huge", 1 << 40)
    with pytest.raises(InputError, match="larger than the limit of 256 MiB"):
        read_bytes(Path("huge"))


def test_an_interrupted_stage_changes_nothing():
    Path("out").mkdir()
    Path("out/a").write_text("old")
    with pytest.raises(KeyboardInterrupt), staged(Path("out"), owned=["a"]) as folder:
        (folder / "a").write_text("new")
        raise KeyboardInterrupt
    assert {path.name: path.read_text() for path in Path("out").iterdir()} == {"a": "old"}


def test_printable_text_holds_nothing_that_a_terminal_obeys():
    assert printable("é\x1b[2J\r\u202e\udcff\n") == "é\\x1b[2J\\r\\u202e\\xff\n"


def test_a_seed_means_the_same_in_every_release():
    source = Source("7/small")
    drawn = source.integer(-5, 5), source.integers(3, 0, 99), source.shuffled("abcd")
    assert (*drawn, source.integer(0, 10**30)) == (
        5,
        [59, 28, 51],
        ["d", "a", "b", "c"],
        127469938427390371248895746990,
    )
