"""Statistics for comparing rankers on a site's own readers."""
