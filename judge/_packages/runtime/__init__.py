"""Exported programs carry this code, so it stays within Python 3.9 and its library."""
