"""Studies with human judges, on Mechanical Turk or Turkle."""
