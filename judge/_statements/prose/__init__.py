"""This package reads the layout of an input from prose, as Codeforces writes it."""

from propjudge._statements.prose.search import read_layout

__all__ = ["read_layout"]
