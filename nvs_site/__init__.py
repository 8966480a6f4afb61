"""The site: settings, accounts, the server, the push socket and the `nvs` command."""
