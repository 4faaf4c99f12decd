"""The pages that staff read, and those that they send to students."""
