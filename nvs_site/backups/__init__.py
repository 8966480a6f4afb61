"""The whole site in one SQLite file, whichever database it runs on."""
