"""Practice and homework, with no Qt. Every answer here is read off a run of a document.

A model declares its `Exercise`s and its `ProblemGenerator` in its own practice.py. A `Round` marks
a student's answers to the exercises' questions, and a `Sheet` puts the same questions on paper.
"""
