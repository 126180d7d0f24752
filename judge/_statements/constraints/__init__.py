"""This package turns the sentences that constrain an input into the rules of a format."""
