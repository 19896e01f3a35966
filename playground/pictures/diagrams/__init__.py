"""The linked views that any model can have."""
