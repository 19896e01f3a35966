"""The canvas and the linked views. They draw the frames that they are handed."""
