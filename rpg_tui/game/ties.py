"""When two values count as equal."""

# Relative, so that it is wider than float rounding yet narrower than one coin at any size of gold.
TIE_TOLERANCE = 1e-13
