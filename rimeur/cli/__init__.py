"""The commands: parse, call the API, show."""
