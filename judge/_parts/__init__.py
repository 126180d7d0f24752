"""This package turns a `Problem` into parts that work alike, whether functions or programs."""
