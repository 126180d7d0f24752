"""This package writes problems for the DMOJ judge."""
