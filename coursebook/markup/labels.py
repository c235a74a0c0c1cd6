"""What the start of a label makes of the thing that has it."""

FLOATS = ("fig", "tbl", "lst")
THEOREMS = ("thm", "lem", "cor", "prp", "cnj", "def", "exm", "exr", "sol", "rem", "alg")
CALLOUTS = ("nte", "tip", "wrn", "imp", "cau")
_NUMBERED = {
    "Header": ("sec",),
    "Math": ("eq",),
    "Div": (*FLOATS, *THEOREMS, *CALLOUTS),
    "CodeBlock": ("lst",),
    **dict.fromkeys(("Cell", "Figure", "Image", "Table"), FLOATS),
}
_KINDS = {kind for kinds in _NUMBERED.values() for kind in kinds}


def kind_of(label: str) -> str:
    """Such as "fig"; nothing for a label that gives no number."""
    kind, dash, _ = label.partition("-")
    return kind if dash and kind in _KINDS else ""


def is_float(label: str) -> bool:
    return kind_of(label) in FLOATS


def takes_number(node_kind: str, label: str) -> bool:
    return kind_of(label) in _NUMBERED.get(node_kind, ())


def label_name(cited: str) -> str:
    """Quarto also takes `@Fig-name`."""
    return cited[:1].lower() + cited[1:]
