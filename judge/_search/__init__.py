"""Looking for an input on which a submission fails."""
