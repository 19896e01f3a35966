"""Pictures as plain values, built with no Qt. `plots` paints them, on the screen or into a file."""
