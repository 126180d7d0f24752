"""This package names the values of an input and draws it, from its format and its statement."""
