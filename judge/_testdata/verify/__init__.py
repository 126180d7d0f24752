"""`verify` checks the parts, the tests and the solutions of a problem against each other."""
