"""Each pass proposes smaller cases in one way. `shrinker.py` lists them in order."""
