"""State as a page shows it, worked out before the template."""
