"""This package holds the plain values that all others share: cases, results and errors."""
