"""The site that people see: its HTML routes and static files."""

from fastapi import FastAPI
from fastapi.staticfiles import StaticFiles


def add_pages(app: FastAPI) -> None:
    app.mount("/static", StaticFiles(packages=[("bonepile.server", "static")]))
