"""The site with no server: the service in a browser's worker, and the builder of its files."""
