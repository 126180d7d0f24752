"""The small process that starts programs. It imports nothing from the rest of propjudge."""
