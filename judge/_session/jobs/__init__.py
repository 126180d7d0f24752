"""A job is the work that a command does for one submission. Each kind has a module here."""
