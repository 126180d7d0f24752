"""The values that every other package speaks in: problems, inputs, results and errors."""
