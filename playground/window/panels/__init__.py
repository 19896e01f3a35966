"""The panels round the canvas. Each draws the sight it is handed, and edits through the session."""
