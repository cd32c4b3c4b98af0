"""Text: cleaning it, and what its languages, words, names and titles mean."""
