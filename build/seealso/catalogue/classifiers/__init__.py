"""Per-paper facts that are learned: the science field and the document type."""
