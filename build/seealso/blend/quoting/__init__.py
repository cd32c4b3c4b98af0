"""Find the whole phrases that a reason can quote: from words, to their places and roles, to candidates."""
