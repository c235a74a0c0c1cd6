"""Checks on a page open in the browser."""

import pytest

WCAG_22_AA = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]


def settle(page):
    """Waits for what follows a resize: observers, then the frame in which they draw."""
    page.evaluate("""async () => {
        for (let frames = 0; frames < 3; frames++) await new Promise(requestAnimationFrame);
    }""")


def violations(page):
    axe = pytest.importorskip("axe_playwright_python.sync_playwright", reason="needs axe-core")
    settle(page)
    options = {"runOnly": WCAG_22_AA, "resultTypes": ["violations"], "preload": False}
    if not page.evaluate("'axe' in window"):
        page.evaluate(axe.Axe().axe_script)
    found = page.evaluate("async (asked) => (await axe.run(document, asked)).violations", options)
    return [
        f"{rule['id']}: {node['html'][:120]} {node['failureSummary']}"
        for rule in found
        for node in rule["nodes"]
    ]


def scrolls_sideways(page):
    settle(page)
    return page.evaluate("(({scrollWidth: s, clientWidth: c}) => s > c)(document.documentElement)")
