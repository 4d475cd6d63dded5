"""The coach on the site: its routes, its pages and the jobs that its processes do."""
