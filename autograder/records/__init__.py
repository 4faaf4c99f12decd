"""Results, marks, people, lateness, and the standings that follow from them."""
