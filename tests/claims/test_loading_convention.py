"""A bare "loading" is a unit-length weight, and no quiz's answer hangs on a guess about that."""

import numpy as np
import pytest
from passages import passage
from sklearn.decomposition import PCA
from sklearn.preprocessing import StandardScaler

from pyfigs import data


@pytest.mark.parametrize(
    ("language", "cue", "scope"),
    [
        ("es", "costumbre de la psicología", "Solo en lo que queda de este capítulo"),
        ("en", "custom in psychology", "this chapter only"),
    ],
)
def test_a_loading_is_a_correlation_in_the_questionnaires_chapter_only(language, cue, scope):
    assert scope in passage(language, "11-questionnaire", cue)
    for stem in ("glossary", "cheat-sheet"):
        assert "@sec-questionnaire" in passage(language, stem, "SPSS")


@pytest.mark.parametrize(
    ("language", "stem", "cue", "condition"),
    [
        ("es", "03-biplot", "¿Cuál es su comunalidad", "unitarios"),
        ("en", "03-biplot", "What is its communality", "unit-length"),
        ("es", "05-reconstruction", "Una prueba tiene", "estandarizadas"),
        ("en", "05-reconstruction", "A test has", "standardised"),
        ("es", "11-questionnaire", "¿Cuál es su comunalidad", "(correlaciones)"),
        ("en", "11-questionnaire", "What is its communality", "(correlations)"),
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
