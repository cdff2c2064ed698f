"""What a form allows. Knows no model."""
