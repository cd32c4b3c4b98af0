"""Sentence embeddings: the model, its cache and the search for nearest vectors."""
