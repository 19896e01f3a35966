"""The main window, its controls and dialogs, and the undo stack."""
