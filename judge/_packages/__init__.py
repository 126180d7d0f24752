"""Other judges' problem packages: writing them and reading them."""
