"""The JSON API: the same forms, actions and access rules as the pages."""
