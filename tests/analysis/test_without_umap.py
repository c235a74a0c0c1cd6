"""An Intel Mac with Python 3.14 or later, for which UMAP's compiler does not exist."""

import os
import site
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
LACKING = ("umap", "pynndescent", "numba", "llvmlite")
MAPS = """
import numpy as np, pandas as pd
from pyfigs import words
from pyfigs.analysis import embeddings

table = pd.DataFrame(np.random.default_rng(0).normal(size=(30, 3)))
print(embeddings.principal_plane(table).points.shape)
for language in words.LANGUAGES:
    words.use_language(language)
    try:
        embeddings.umap(table)
    except ModuleNotFoundError as error:
        print(error)
"""


@pytest.mark.skipif(os.name == "nt", reason="needs symbolic links")
def test_other_maps_work_and_umap_says_which_python_has_it(tmp_path):
    (libraries := tmp_path / "libraries").mkdir()
    for path in Path(site.getsitepackages()[-1]).iterdir():
        if not path.name.startswith(LACKING):
            (libraries / path.name).symlink_to(path, path.is_dir())
    settings = {"PYTHONPATH": str(libraries), "XDG_CACHE_HOME": str(tmp_path), "PYTHONUTF8": "1"}
    shape, spanish, english = subprocess.check_output(
        [sys.executable, "-S", "-c", MAPS], cwd=ROOT, env=os.environ | settings, encoding="utf-8"
    ).splitlines()
    assert shape == "(30, 2)"
    assert "Mac con procesador Intel" in spanish
    assert "Mac with an Intel processor" in english
    assert "PYTHON=python3.13" in spanish and "PYTHON=python3.13" in english
