"""The parts of scripts/bench.py. `parts` lists them, and `stage` says what a frame is."""
