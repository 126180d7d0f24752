"""Building programs and running them, confined and measured."""
