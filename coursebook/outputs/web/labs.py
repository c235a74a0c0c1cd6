"""Moves each lab's or plot's data out of its page, to be loaded only when it comes into view."""

import hashlib

from lxml.html import HtmlElement

from coursebook.outputs.web.markup import data_script
from coursebook.runtime.toolchain import LIBRARIES, library_script

FOLDER = "labs"


def extract(page: HtmlElement) -> dict[str, bytes]:
    """Changes the page in place. The files' paths are relative to the page's folder."""
    files = {}
    for mount in page.find_class("lab-mount") + page.find_class("plot-mount"):
        for script in mount.findall("script"):
            data = script.text or "null"
            # Named by its content, so that a browser never pairs a new page with old data.
            name = f"{FOLDER}/{hashlib.sha256(data.encode()).hexdigest()[:16]}"
            files[f"{name}.js"] = data_script(name, data)
            mount.set("data-file", name)
            script.drop_tree()
        if (package := mount.get("data-needs")) in LIBRARIES:
            path = f"{FOLDER}/{package}.min.js"
            files[path] = library_script(package).read_bytes()
            mount.set("data-library", path)
    return files
