"""This package lays out graphs, matrices, points and intervals, for a template to write as SVG."""
