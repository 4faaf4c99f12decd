"""The grading engine. docs/architecture.md is its map."""
