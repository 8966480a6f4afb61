"""Every page, dialog, action and API call, as a multiple of a bare Django page."""
