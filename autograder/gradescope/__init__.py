"""The zip that Gradescope takes, and what runs from it there."""
