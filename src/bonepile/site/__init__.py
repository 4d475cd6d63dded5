"""The pages: templates, static files and the functions that render them. Internal."""
