"""The bundled problems' programs, in folders named for the verdict they earn. Private."""
