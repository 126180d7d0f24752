"""This package holds a submission to properties, which compare its runs with each other."""
