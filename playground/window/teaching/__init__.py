"""Lessons in the window: showing them, editing them, and their files."""
