"""Practice in the window, and the menu's way to homework."""
