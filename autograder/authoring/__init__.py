"""From an assignment's sources to a handout that is fit for release."""
