"""Experiments in the window: `starting` asks for one, `runner` makes its runs, `bar` steers it."""
