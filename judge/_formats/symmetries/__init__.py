"""This package rearranges parsed inputs in ways that should leave the answer as it is."""
