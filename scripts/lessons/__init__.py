"""The source of the shipped lessons. After a change, run scripts/make_lessons.py."""
