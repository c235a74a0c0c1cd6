"""Where the files that come with the package are."""

from pathlib import Path

SHIPPED = Path(__file__).parent / "shipped"
