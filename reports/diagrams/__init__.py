"""This package lays out each kind of picture, for a template to write as SVG."""
