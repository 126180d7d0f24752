"""This package runs a whole command: it loads the problem, hands out jobs and saves the result."""
