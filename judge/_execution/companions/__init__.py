"""Companions are the headers and modules that a program names, and that travel with it."""
