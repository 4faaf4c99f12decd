"""One student's work: what it holds, and the result that it earns."""
