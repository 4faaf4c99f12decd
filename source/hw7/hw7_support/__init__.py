"""Helpers for this homework's lesson and tests. You need not change them."""
