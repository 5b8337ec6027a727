"""Numbers and fits in rational arithmetic, on the standard library alone."""
