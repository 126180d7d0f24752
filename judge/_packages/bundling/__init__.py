"""This package turns a Python function into one file that holds the modules it needs."""
