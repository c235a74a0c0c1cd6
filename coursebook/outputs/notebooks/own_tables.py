"""The code that lets a notebook find the instructor's tables by the paths that its cells use."""

import json
from collections.abc import Sequence

# So that the cell can be run again.
GO_BACK = {
    "python": """\
import os, shutil, urllib.parse, urllib.request
from pathlib import Path

HERE = globals().get("HERE", Path.cwd())
os.chdir(HERE)""",
    "r": 'if (!exists("HERE")) HERE <- getwd()\nsetwd(HERE)',
}
# Cells name a table from their chapter's folder, so the notebook moves to one of that name.
_PREPARE = {
    "python": """\
SITE = {site}
for table in [{tables}]:
    if not (HERE / table).is_file():
        (HERE / table).parent.mkdir(parents=True, exist_ok=True)
        if (HERE / Path(table).name).is_file():
            shutil.copy(HERE / Path(table).name, HERE / table)
        elif SITE:
            urllib.request.urlretrieve(SITE + urllib.parse.quote(table), HERE / table)
        else:
            raise FileNotFoundError({advice})
(HERE / {folder}).mkdir(parents=True, exist_ok=True)
os.chdir(HERE / {folder})""",
    "r": """\
SITE <- {site}
for (table in c({tables})) if (!file.exists(table)) {{
  dir.create(dirname(table), recursive = TRUE, showWarnings = FALSE)
  if (file.exists(basename(table))) file.copy(basename(table), table)
  else if (SITE != "") download.file(paste0(SITE, URLencode(table)), table, mode = "wb")
  else stop({advice}, call. = FALSE)
}}
dir.create({folder}, recursive = TRUE, showWarnings = FALSE)
setwd({folder})""",
}


def prepare_tables(
    language: str, tables: Sequence[str], folder: str, site: str, advice: str
) -> str:
    """`site` is where the downloads are, if that is known."""
    texts = {"folder": folder, "site": site, "advice": advice}
    quoted = {name: literals(text) for name, text in texts.items()}
    return _PREPARE[language].format(tables=literals(*tables), **quoted)


def literals(*texts: str) -> str:
    """A JSON string is a string in Python and in R too."""
    return ", ".join(json.dumps(text, ensure_ascii=False) for text in texts)
