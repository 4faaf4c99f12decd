"""From what was handed in to the code that answers each exercise."""
