"""This package reads inputs, and supplies the random choices from which they are made."""
