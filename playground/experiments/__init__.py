"""Experiments: sets of runs of documents, with no training code of their own.

`study` holds what all have in common. `sweep` and `sizes` use the folds of `validation`, `repeat`
trains again on other data or in another order, and `compare` steps a pinned run along.
"""
