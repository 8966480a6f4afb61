"""Everything that writes. Each operation runs under its campaign's lock."""
