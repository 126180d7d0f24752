"""Choosing a small, strong suite of tests."""
