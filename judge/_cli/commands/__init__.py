"""Each command has a module of its name here, whose `run` gives the exit status."""
