"""Facts from the core, put into words and formulas."""
