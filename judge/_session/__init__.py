"""A whole run: many submissions, worker processes, and results saved as they come."""
