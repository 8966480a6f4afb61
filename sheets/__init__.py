"""The Django app: models, access, the one write path, pages and the API."""
