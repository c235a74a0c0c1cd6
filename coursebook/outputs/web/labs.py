"""Moves each lab's data out of its page, so that it is loaded only when the lab comes into view."""

import hashlib
import json
from importlib.metadata import distribution
from pathlib import Path

from lxml.html import HtmlElement

FOLDER = "labs"
# The large scripts that a lab may ask for: the Python package that ships each, and where.
LIBRARIES = {"plotly": "plotly/package_data/plotly.min.js"}


def extract(page: HtmlElement) -> dict[str, bytes]:
    """Changes the page in place. The files' paths are relative to the page's folder."""
    files = {}
    for mount in page.find_class("lab-mount"):
        for script in mount.findall("script"):
            data = script.text or "null"
            # Named by its content, so that a browser never pairs a new page with old data.
            name = f"{FOLDER}/{hashlib.sha256(data.encode()).hexdigest()[:16]}"
            # A script and not JSON, since a page opened from disk may not fetch.
            files[f"{name}.js"] = f"(window.bookData??={{}})[{json.dumps(name)}]={data}".encode()
            mount.set("data-file", name)
            script.drop_tree()
        if (package := mount.get("data-needs")) in LIBRARIES:
            path = f"{FOLDER}/{package}.min.js"
            source = distribution(package).locate_file(LIBRARIES[package])
            files[path] = Path(str(source)).read_bytes()
            mount.set("data-library", path)
    return files
