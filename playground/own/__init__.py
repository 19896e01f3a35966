"""A student's own learner: a file whose `fit(X, y)` yields `w, b` after each update.

`code` holds the file and makes a model of it, `harness` runs it in a child process, `learner`
replays what it yielded beside the built-in learner, and `explain` puts that into words.
"""
