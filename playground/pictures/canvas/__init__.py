"""The canvas: the points, and what each model draws among them."""
