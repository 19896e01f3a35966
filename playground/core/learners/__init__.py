"""One file for each algorithm, in NumPy alone."""
