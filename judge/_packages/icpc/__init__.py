"""This package reads and writes the ICPC problem package format."""
