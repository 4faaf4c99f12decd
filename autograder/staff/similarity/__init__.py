"""Which students' code is alike, with each other's or with the solutions."""
