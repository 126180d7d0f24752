"""This package edits parsed inputs, keeping their counts, labels and structures in step."""
