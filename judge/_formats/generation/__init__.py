"""This package makes valid inputs from a schema."""
