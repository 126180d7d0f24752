"""This package gives the verdict on one submission and one case."""
