"""What every page shares: headers, error pages, the health check, the manifest and the worker."""
