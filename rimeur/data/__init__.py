"""Corpora: reading, tokenising, mixing and batching."""
