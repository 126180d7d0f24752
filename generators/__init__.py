"""Building blocks for case generators. They shrink well, and scale to 200,000 elements.

The names in `__all__` are public. The modules here, the bundled problems' among them, are not.
"""

from propjudge._inputs.graphs import graph, tree
from propjudge.generators.blocks import array, grid, integer, line, lines, permutation, string

__all__ = ["array", "graph", "grid", "integer", "line", "lines", "permutation", "string", "tree"]
