"""The commands that `nvs` adds to Django's own."""
