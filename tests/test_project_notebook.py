"""The template notebook, on tables that the book does not use, saved as in Argentina."""

import re
import shutil
from itertools import combinations, product
from pathlib import Path

import matplotlib
import matplotlib.pyplot as plt
import numpy as np
import openpyxl
import pandas as pd
import pytest
from projection import assert_projections_rebuild, rebuilt
from sklearn import datasets

import pyfigs
from pyfigs import data
from pyfigs.analysis.retention import parallel_analysis

NOTEBOOKS = Path(__file__).parent.parent / "notebooks"
ARGENTINE = {"SEPARATOR": ";", "DECIMAL": ",", "ENCODING": "cp1252"}
TABLES = {
    "wine": lambda: datasets.load_wine(as_frame=True).data,
    "breast_cancer": lambda: datasets.load_breast_cancer(as_frame=True).data,
    "diabetes": lambda: datasets.load_diabetes(as_frame=True, scaled=False).data,
}

pytestmark = [
    pytest.mark.filterwarnings("ignore:FigureCanvasAgg is non-interactive"),
]


def included(language):
    text = (NOTEBOOKS / language / "project.qmd").read_text(encoding="utf-8")
    return re.findall(r"include \.\./_cells/(\S+)\.qmd", text)


def code(cell):
    text = (NOTEBOOKS / "_cells" / f"{cell}.qmd").read_text(encoding="utf-8")
    return text.removeprefix("```{python}\n").removesuffix("```\n")


def run(language="en", **settings):
    """Run all, with the first cell edited. Gives the notebook's variables."""
    namespace = {}
    for cell in included(language):
        exec(compile(code(cell), cell, "exec"), namespace)
        if cell == "settings":
            assert settings.keys() <= namespace.keys()
            namespace |= settings
    return namespace


def refusal(**settings):
    with pytest.raises(Exception) as caught:
        run(**settings)
    assert caught.typename == "Stop", caught.value
    assert caught.value._render_traceback_() == [str(caught.value)]
    assert not list(Path().glob("*-scores*"))
    return str(caught.value)


def save(frame, name="año.csv"):
    """Saves the table as Excel in Argentina would, and gives the settings that read it."""
    if name.endswith(".xlsx"):
        frame.to_excel(name, index=False)
    else:
        style = {"sep": ";", "decimal": ",", "encoding": "cp1252", "lineterminator": "\r\n"}
        frame.to_csv(name, index=False, **style)
    return {"FILE": name, "COLUMNS": list(frame.columns), **ARGENTINE}


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    matplotlib.use("agg")
    yield
    plt.close("all")


@pytest.fixture
def survey():
    random = np.random.default_rng(0)
    mood = random.normal(size=40)
    return pd.DataFrame(
        {
            "ánimo": np.clip((3 + mood).round(), 1, 5).astype(int),
            "sueño": (7 + mood + random.normal(size=40)).round(1),
            "ingreso": (1200 + 200 * mood + random.normal(0, 150, 40)).astype(int),
        }
    )


@pytest.mark.parametrize("language", ["es", "en"])
def test_as_shipped_it_analyses_the_textbooks_example(language):
    shutil.copytree(data.folder(), "data")
    paragraph = run(language)["paragraph"]
    for expected in ("62.0", "2.48", "Assault (r = 0.92)"):
        assert (expected.replace(".", ",") if language == "es" else expected) in paragraph


def test_the_paragraph_lists_the_variables_as_a_sentence_would():
    shutil.copytree(data.folder(), "data")
    paragraph = run(COMPONENTS=4)["paragraph"]
    assert "with Assault (r = 0.92), Rape (r = 0.86) and Murder (r = 0.84), and" in paragraph
    assert "with UrbanPop (r = 0.87) and Murder (r = −0.42), and" in paragraph
    assert "with Rape (r = 0.49), and" in paragraph


def test_without_the_example_it_says_what_to_upload():
    assert 'FILE = "arrests.csv"' in refusal()


@pytest.mark.parametrize("suffix", [".csv", ".xlsx"])
@pytest.mark.parametrize("name", TABLES)
def test_public_tables_give_what_pyfigs_gives(name, suffix):
    frame = TABLES[name]().add_suffix(" (año)")
    frame.iloc[[3, 8], [0, 2]] = np.nan
    settings = save(frame, name + suffix)
    before = Path(settings["FILE"]).read_bytes()
    notebook = run("es", **settings)

    fit, parallel = pyfigs.pca(frame.dropna()), parallel_analysis(frame.dropna())
    for result in ("eigenvalues", "pve", "loadings", "correlations", "scores"):
        np.testing.assert_allclose(notebook[result], getattr(fit, result), atol=1e-8)
    np.testing.assert_allclose(notebook["chance"], parallel.thresholds, atol=1e-8)
    np.testing.assert_allclose(notebook["communality"], fit.communality(parallel.keep), atol=1e-8)
    assert notebook["summary"][0].tolist() == frame.isna().sum().tolist()
    assert (
        f"los {len(frame) - 2} casos completos de un total de {len(frame)}" in notebook["paragraph"]
    )

    if suffix == ".csv":
        saved = pd.read_csv(f"{name}-scores.csv", sep=";", decimal=",", encoding="utf-8-sig")
    else:
        saved = pd.read_excel(f"{name}-scores.xlsx")
    expected = frame.join(fit.scores.iloc[:, : parallel.keep])
    pd.testing.assert_frame_equal(saved, expected, check_dtype=False, atol=1e-6)
    assert Path(settings["FILE"]).read_bytes() == before

    notebook["figure"].canvas.draw()
    boxes = [label.get_window_extent() for label in notebook["labels"]]
    assert len(boxes) == frame.shape[1]
    assert not any(a.overlaps(b) for a, b in combinations(boxes, 2))


@pytest.mark.parametrize("standardise", [True, False])
def test_projecting_a_point_on_an_arrow_gives_the_standardised_reconstruction(survey, standardise):
    notebook = run(**save(survey), STANDARDISE=standardise)
    [cloud] = notebook["clouds"].values()
    # An arrow is an annotation whose tail is at the origin.
    tips = [text.xy for text in notebook["axes"].texts if text.get_position() == (0, 0)]
    expected = pd.DataFrame(rebuilt(survey, scale=standardise), columns=survey.columns)
    expected /= 1 if standardise else survey.std()
    in_order = expected[[label.get_text() for label in notebook["labels"]]]
    assert_projections_rebuild(cloud.get_offsets(), tips, in_order.to_numpy())


def test_unstandardised_results_agree_with_pyfigs_too(survey):
    notebook = run(**save(survey), STANDARDISE=False, COMPONENTS=2)
    fit = pyfigs.pca(survey, scale=False)
    np.testing.assert_allclose(notebook["correlations"], fit.correlations, atol=1e-8)
    assert "unstandardised" in notebook["paragraph"]
    assert "set at 2 because [your reason]" in notebook["paragraph"]


@pytest.mark.parametrize(
    ("wrong", "named"),
    [
        ({"SEPARATOR": ","}, "ánimo;sueño;ingreso"),
        ({"SEPARATOR": "\t"}, "SEPARATOR"),
        ({"SEPARATOR": "semicolon"}, "SEPARATOR"),
        ({"DECIMAL": "."}, "“sueño”, row 2"),
        ({"DECIMAL": ".", "THOUSANDS": ","}, "“sueño”, row 2"),
        ({"THOUSANDS": ","}, "THOUSANDS"),
        ({"ENCODING": "utf-8-sig"}, "cp1252"),
        ({"ENCODING": "excel"}, "ENCODING"),
        ({"COLUMNS": ["animo", "sueño"]}, "'ánimo', 'sueño', 'ingreso'"),
        ({"COLUMNS": "sueño"}, "COLUMNS"),
        ({"COLUMNS": ["sueño", "sueño"]}, "COLUMNS"),
        ({"MISSING_CODES": 99}, "MISSING_CODES"),
        ({"STANDARDISE": "False"}, "True / False"),
        ({"COMPONENTS": 4}, "1 … 3"),
        ({"GROUP": "ingreso"}, "up to 6 groups"),
    ],
)
def test_a_wrong_setting_stops_it_with_a_plain_message(survey, wrong, named):
    assert named in refusal(**save(survey) | wrong)


@pytest.mark.parametrize(
    ("column", "values", "named"),
    [
        ("ciudad", ["Córdoba", "Salta"] * 20, "“ciudad”, row 2: “Córdoba”"),
        ("caso", range(1, 41), "identifier"),
        ("DNI", [31222333, 28111222] * 20, "identifier"),
        ("curso", [10] * 40, "same value"),
        ("acuerdo", [1, 2, 3, 4, 5, 99, 98, 2] * 5, "the value 99"),
        ("acuerdo", [1, 2, 3, 4, 5, 9, 4, 2] * 5, "the value 9 "),
        ("acuerdo", [1, 2, 3, "NS/NC"] * 10, "row 5: “NS/NC”"),
        ("acuerdo", [1, 2, 3, "inf"] * 10, "“inf”"),
        ("vacía", [""] * 40, "Complete rows: 0"),
    ],
)
@pytest.mark.parametrize("name", ["año.csv", "año.xlsx"])
def test_an_unfit_column_is_named(survey, column, values, named, name):
    assert named in refusal(**save(survey.assign(**{column: values}), name))


@pytest.mark.parametrize("name", ["año.csv", "año.xlsx"])
def test_a_row_of_totals_is_not_taken_for_a_case(survey, name):
    settings = save(pd.concat([survey, survey.sum().to_frame().T]), name)
    assert "row 42 is the sum of those above" in refusal(**settings)
    assert run(**settings, CHECKED=list(survey.columns))["n"] == 41


def test_a_row_of_spaces_is_not_counted_as_a_case(survey):
    settings = save(survey)
    with Path("año.csv").open("a", encoding="cp1252") as file:
        file.write("  \n ; ; \n")
    assert "Of 40 cases, the 40 complete" in run(**settings)["paragraph"]


@pytest.mark.parametrize("title", [b"Encuesta;;", b"Encuesta", b"sep=;"])
def test_a_title_above_the_names_is_given_as_a_cause(survey, title):
    settings, file = save(survey), Path("año.csv")
    file.write_bytes(title + b"\r\n" + file.read_bytes())
    assert "above the names" in refusal(**settings)


def test_thousands_are_never_taken_for_decimals(survey):
    survey = survey[["ánimo", "ingreso"]]
    settings = save(survey.assign(ingreso=[f"{x:,}".replace(",", ".") for x in survey.ingreso]))
    assert "THOUSANDS = ''" in refusal(**settings)
    assert "could separate thousands" in refusal(**settings | {"DECIMAL": "."})
    assert run(**settings, THOUSANDS=".")["block"].ingreso.tolist() == survey.ingreso.tolist()


def test_declared_codes_count_as_missing_and_checked_columns_pass(survey):
    settings = save(survey.assign(acuerdo=[1, 2, 3, 4, 5, 99, "NS/NC", 2] * 5))
    assert run(**settings, MISSING_CODES=["99", "NS/NC"])["n"] == 30
    assert run(**settings, MISSING_CODES=["NS/NC"], CHECKED=["acuerdo"])["n"] == 35


def test_a_workbook_that_cannot_be_read_is_explained(survey):
    settings = save(survey, "año.xlsx")
    assert "from 1 to 1" in refusal(**settings, SHEET=2)
    Path("año.xlsx").write_text("not a workbook")
    assert "Save it from your spreadsheet" in refusal(**settings)


def test_noise_a_total_and_a_wide_table_each_get_a_warning(survey, capsys):
    noise = pd.DataFrame(np.random.default_rng(1).normal(size=(60, 5)), columns=list("abcde"))
    uncorrelated = pd.DataFrame(product([1, 2, 3], repeat=3), columns=list("abc"))
    assert "may be mere noise" in run(**save(uncorrelated))["paragraph"]
    run(**save(survey.assign(total=survey.sum(axis=1))))
    assert "follows from the others" in capsys.readouterr().out
    assert len(run(**save(noise.head(4)))["eigenvalues"]) == 3
    assert "very unstable" in capsys.readouterr().out


def test_saving_overwrites_nothing_and_keeps_other_columns_as_written(survey):
    settings = save(survey.assign(legajo="007")) | {"COLUMNS": list(survey.columns)}
    Path("año-scores.csv").write_text("mine")
    run(**settings)
    assert Path("año-scores.csv").read_text() == "mine"
    assert ";007;" in Path("año-scores-2.csv").read_text(encoding="utf-8-sig")


def test_text_that_looks_like_a_formula_stays_text(survey):
    settings = save(survey.assign(nota="x"), "año.xlsx") | {"COLUMNS": list(survey.columns)}
    workbook = openpyxl.load_workbook("año.xlsx")
    workbook.active["D2"] = "=) gracias"
    workbook.active["D2"].data_type = "s"
    workbook.save("año.xlsx")
    run(**settings, GROUP="nota")
    cell = openpyxl.load_workbook("año-scores.xlsx").active["D2"]
    assert (cell.value, cell.data_type) == ("=) gracias", "s")


def test_both_languages_have_the_same_cells_and_the_same_blanks_to_fill():
    def blanks(language):
        namespace = {}
        exec(code(f"words-{language}"), namespace)
        return {k: sorted(re.findall(r"{.*?}", str(v))) for k, v in namespace["WORDS"].items()}

    assert [cell.replace("-es", "-en") for cell in included("es")] == included("en")
    assert blanks("es") == blanks("en")
