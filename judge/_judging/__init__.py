"""One input, one submission, one verdict."""
