"""What saved documents and lessons share.

`envelope` is the file itself: its kind, its format and its limits. Inside it, `points` stores the
datasets and `scenes` all the rest of a scene. `checks` says which scenes make sense; it runs on
the way out too, so a file that was written can be opened.
"""
