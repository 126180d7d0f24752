"""This package reads text that was copied from a browser, which has lost its markup."""
