"""How any plot is drawn: marks as plain values, and the widget that paints them."""
