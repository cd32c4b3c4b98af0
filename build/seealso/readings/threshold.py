"""The privacy rule that all uses of co-reading share."""

FEWEST_READERS = 3  # A pair of papers counts as co-read only if this many distinct readers read both.
