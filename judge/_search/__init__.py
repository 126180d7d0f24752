"""This package holds the one search loop, with its sources of cases and its goals."""
