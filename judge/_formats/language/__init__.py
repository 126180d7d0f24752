"""This package parses and prints the text of formats."""
