"""A bare "loading" is a unit-length weight, and no quiz's answer hangs on a guess about that."""

import re

import numpy as np
import pytest
from passages import passage
from sklearn.decomposition import PCA
from sklearn.preprocessing import StandardScaler
from typed_tables import CHAPTERS

from pyfigs import data


@pytest.mark.parametrize(
    ("language", "term", "gloss"),
    [("es", r"\b(loading|carga)", "correlaci"), ("en", r"\bload", "correlat")],
)
def test_where_the_numbers_are_correlations_they_are_never_a_bare_loading(language, term, gloss):
    chapter = (CHAPTERS / language / "11-questionnaire.qmd").read_text(encoding="utf-8")
    rotated = re.sub(r"`.*?`", "", chapter.split("{#sec-varimax}")[1])
    mentions = [line for line in rotated.splitlines() if re.search(term, line, re.IGNORECASE)]
    assert mentions
    assert [line for line in mentions if gloss not in line] == []


@pytest.mark.parametrize(
    ("language", "stem", "cue", "condition"),
    [
        ("es", "03-biplot", "¿Cuál es su comunalidad", "unitarios"),
        ("en", "03-biplot", "What is its communality", "unit-length"),
        ("es", "05-reconstruction", "Una prueba tiene", "estandarizadas"),
        ("en", "05-reconstruction", "A test has", "standardised"),
        ("es", "11-questionnaire", "¿Cuál es su comunalidad", "las correlaciones"),
        ("en", "11-questionnaire", "What is its communality", "correlations"),
        ("es", "13-arrests-missing-data", "- [ ] Los loadings", "unitarios"),
        ("en", "13-arrests-missing-data", "loadings, in `components_`", "unit-length"),
    ],
)
def test_a_quiz_whose_answer_depends_on_the_scale_says_which(language, stem, cue, condition):
    assert condition in passage(language, stem, cue)


def test_unit_length_loadings_need_no_correction_but_correlations_need_corrected_eigenvalues():
    arrests = data.arrests()
    scaled_by_n = StandardScaler().fit_transform(arrests)
    fit = PCA().fit(scaled_by_n)
    weights, inflated = fit.components_[0], fit.explained_variance_[0]
    true = np.corrcoef(arrests.T, scaled_by_n @ weights)[-1, :-1]
    np.testing.assert_allclose(weights, [0.5359, 0.5832, 0.2782, 0.5434], atol=5e-5)
    np.testing.assert_allclose(weights * np.sqrt(inflated * 49 / 50), true)
    assert (weights * np.sqrt(inflated) > 1.01 * true).all()
