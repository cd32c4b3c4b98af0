"""Readers of files and replies, one for each format."""
