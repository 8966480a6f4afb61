"""What the pages and the API share: policies, downloads, links and odds."""
