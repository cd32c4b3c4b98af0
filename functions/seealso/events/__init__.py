"""Events and reader profiles, and the store that keeps them."""
