"""The web server: routes, tables in memory, storage and worker processes. Internal."""
