"""The jobs, put together."""
