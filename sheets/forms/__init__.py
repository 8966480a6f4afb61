"""What a person types, checked once for the pages, the API and files."""
