"""Why a tool could not be installed. The connection is blamed only when it is at fault."""

import re

_CAUSES = {
    "tools.no_space": r"no space left|not enough space|quota exceeded|ENOSPC",
    "tools.certificate": r"certificate|\bCERT_|_CERT\b",
    "tools.offline": (
        r"error sending request|error decoding response body|timed out"
        r"|\bE(CONN[A-Z]+|NOTFOUND|AI_AGAIN|TIMEDOUT|NETUNREACH|HOSTUNREACH)\b"
    ),
}


class InstallError(Exception):
    def __init__(self, key: str, cause: str = "", **values: str) -> None:
        # Without the branches that the solver draws.
        cause = " ".join(re.sub("[└├│─]", " ", cause).split())[:600].rstrip(".")
        super().__init__(key, cause)
        self.key, self.values = key, {"cause": cause, **values}


def failure(source: str, output: str) -> InstallError:
    """From what the installer of `source` said."""
    # A package is named so, and may be the one whose download was cut.
    said = output.replace("ca-certificates", "")
    keys = (key for key, signs in _CAUSES.items() if re.search(signs, said, re.IGNORECASE))
    return InstallError(next(keys, "tools.failed"), output, source=source)
