"""`slowest` searches for the valid input that costs a program most time or memory."""
