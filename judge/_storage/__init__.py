"""This package reads users' files and writes ours: results, manifests, tests and solutions."""
