"""Find the first order in which the scan places every tile. After Bob Walton's `opttile`."""
