"""This package reads and writes the packages of Polygon, where Codeforces problems are set."""
