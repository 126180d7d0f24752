"""Building blocks for case generators."""
