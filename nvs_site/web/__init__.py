"""What every page shares: headers, error pages, the health check and the manifest."""
