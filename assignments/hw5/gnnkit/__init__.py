"""Support code for the course: graphs, tests and feedback. Every handout carries a copy."""
