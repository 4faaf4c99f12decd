"""The confined processes in which student code runs."""
