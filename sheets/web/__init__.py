"""What the pages and the API share: policies, lanes, uploads and downloads."""
