"""nbgrader's side: its converters, its gradebook and the formgrader's notebook."""
