"""The Experiment view. `diagram` chooses among the other files' pictures."""
