"""What the build fetches besides harvests: DOI records, discovered items and item pages."""
