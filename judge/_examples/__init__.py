"""This package infers an input format from example inputs alone."""
