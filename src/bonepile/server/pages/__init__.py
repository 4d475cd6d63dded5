"""The site that people see: its HTML routes and static files."""

from fastapi import FastAPI

from bonepile.server.pages import learn as learning
from bonepile.server.pages import routes
from bonepile.server.pages.assets import mount_assets


def add_pages(app: FastAPI) -> None:
    mount_assets(app)
    app.include_router(routes.router, include_in_schema=False)
    app.include_router(learning.router, include_in_schema=False)
    app.add_exception_handler(404, routes.not_found)
