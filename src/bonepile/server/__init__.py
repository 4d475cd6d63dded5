"""The site: tables, their storage, and the routes that reach them. Internal."""
