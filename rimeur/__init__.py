"""Rimeur translates French poems into English verse."""

__version__ = "0.1.0"
