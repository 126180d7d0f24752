"""This package reads an input format, the samples and the limits from a problem's statement."""
