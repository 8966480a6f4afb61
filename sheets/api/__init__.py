"""The JSON API: a second door to the same forms, operations and access rules."""
