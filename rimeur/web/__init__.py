"""The workbench that `rimeur serve` shows. The browser holds the draft, and the server holds nothing."""
