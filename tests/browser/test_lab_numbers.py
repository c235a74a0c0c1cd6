"""Each lab, driven by keyboard alone, shows and speaks the numbers that pyfigs gives."""

import re

import numpy as np
import pytest
from browser.lab_driver import Driver, page_with
from projection import assert_projections_rebuild, rebuilt

import pyfigs
from pyfigs import data, words
from pyfigs.analysis import embeddings, map_grid
from pyfigs.analysis.arrows import angle_between
from pyfigs.analysis.line import project
from pyfigs.analysis.profiles import profiles
from pyfigs.numbers import degrees, integer, number, percent


@pytest.fixture(params=["es", pytest.param("en", marks=pytest.mark.slow)])
def open_lab(request, visit, site):
    before = words.language()
    pyfigs.use_language(request.param)
    yield lambda name: Driver(visit(page_with(site, name, request.param)), name)
    pyfigs.use_language(before)


@pytest.fixture(scope="module")
def block():
    return data.students()[data.ACADEMIC]


def test_the_turning_line(open_lab, block):
    lab = open_lab("turning-line")
    fit = pyfigs.pca(block[["approved_1st", "approved_2nd"]])
    lab.press("angle", "Home")
    for angle in (15, 30, 45):
        lab.press("angle", "ArrowRight*15")
        line = project(fit, angle)
        assert lab.value("angle") == degrees(angle, 0)
        assert (lab.shows("kept"), lab.shows("lost")) == (number(line.kept), number(line.lost))
    lab.says(number(fit.eigenvalues["PC1"]))
    lab.says(words.word("lab-turning-line.best"))
    lab.press("correlation", "End")
    assert [lab.shows(key) for key in ("kept", "lost", "total")] == list(map(number, (2, 0, 2)))
    lab.press("correlation", "ArrowLeft*10")
    lab.says(words.word("lab-turning-line.no_best"))


def test_the_biplot_compares_two_arrows(open_lab, block):
    lab, fit = open_lab("biplot"), pyfigs.pca(block)
    lab.press("second", "Home", "ArrowDown*4")
    pair = ("enrolled_1st", "grade_1st")
    for arrows in ("scaled", "unit"):
        angle = angle_between(fit, *pair, arrows=arrows)
        lab.press("first", "Home", "ArrowDown*2")
        assert lab.shows("angle") == degrees(angle)
        assert lab.shows("cosine") == number(np.cos(np.radians(angle)))
        assert lab.shows("correlation") == number(block.corr().loc[pair])
        lab.says(degrees(angle))
        lab.press("scaled", "ArrowLeft")


def test_in_the_biplot_projecting_a_point_on_an_arrow_gives_the_reconstruction(open_lab, block):
    lab, fit = open_lab("biplot"), pyfigs.pca(block)

    def path(style):
        outline = lab.plot.locator(f".mark-{style}").get_attribute("d")
        return np.array(re.findall(r"-?[\d.]+", outline), dtype=float)

    expected = rebuilt(block)[[fit.scores.PC1.idxmin(), fit.scores.PC1.idxmax()]]
    for divided in (True, False):
        # Each of the eight arrows starts with its tail and its tip; the ring, with its centre.
        tails, tips = path("casing").reshape(8, -1, 2).swapaxes(0, 1)[:2]
        points = []
        for end in ("Home", "End"):
            lab.press("rank", end)
            points.append(path("ring")[:2] - tails[0])
        assert_projections_rebuild(points, tips - tails, expected, tolerance=0.02)
        assert ("÷ √λ" in lab.plot.text_content()) == divided
        lab.press("scaled", "ArrowLeft")


def test_the_biplot_opens_a_score_term_by_term(open_lab, block):
    lab, fit = open_lab("biplot"), pyfigs.pca(block)

    def check(row, component):
        terms = fit.terms(row, component)
        assert lab.column(2) == [number(value) for value in terms.value]
        assert lab.column(3) == [number(loading) for loading in terms.loading]
        assert lab.column(4) == [number(term, 3) for term in terms.term]
        assert lab.shows("score") == number(fit.scores.loc[row, component], 3)
        assert percent(fit.pve[component]) in lab.plot.text_content()

    check(fit.scores.PC1.idxmax(), "PC1")
    lab.press("across", "ArrowDown*2")
    check(fit.scores.PC1.idxmax(), "PC3")
    lab.press("rank", "Home", "ArrowRight")
    check(fit.scores.PC3.nsmallest(2).index[1], "PC3")
    lab.says(lab.shows("score"))


def test_reconstruction(open_lab, block):
    lab, fit = open_lab("reconstruction"), pyfigs.pca(block)
    row = fit.scores.PC1.idxmax()
    lab.press("m", "Home")
    for m in range(1, 9):
        lab.press("m", "ArrowRight")
        assert lab.column(3) == [number(value) for value in fit.reconstruct(m).loc[row].round(9)]
        assert lab.shows("error") == number(fit.error(m), 3)
    lab.press("student", "Home")
    lowest = [number(value) for value in block.loc[fit.scores.PC1.idxmin()].round(9)]
    assert lab.column(2) == lab.column(3) == lowest
    lab.says(percent(1))


def test_scaling_and_how_many(open_lab, block):
    lab = open_lab("scaling")

    def check(fit, threshold):
        assert lab.column(3) == [number(loading) for loading in fit.loadings.PC1]
        assert lab.shows("needed") == integer(fit.components_for(threshold))
        assert lab.shows("share") == percent(fit.pve["PC1"])

    check(pyfigs.pca(block, scale=False), 0.8)
    lab.press("variable", "ArrowDown")
    lab.press("unit", "End", "ArrowLeft")
    in_months = block.assign(age=block.age * 12)
    check(pyfigs.pca(in_months, scale=False), 0.8)
    lab.press("standardised", "ArrowRight")
    check(pyfigs.pca(in_months), 0.8)
    lab.press("threshold", "ArrowRight*2")
    check(pyfigs.pca(in_months), 0.9)
    lab.says(percent(pyfigs.pca(block).pve["PC1"]))


def test_tsne_and_umap(open_lab, block):
    lab = open_lab("neighbours")
    sample, noise = map_grid.sample_and_noise(block)

    def check(embedding):
        assert lab.shows("trust") == number(embedding.trustworthiness, 3)

    check(embeddings.tsne(sample, 30, seed=1))
    lab.press("perplexity", "Home")
    lab.press("seed", "ArrowRight")
    check(embeddings.tsne(sample, 2, seed=2))
    lab.press("table", "ArrowRight")
    check(embeddings.tsne(noise, 2, seed=2))
    lab.press("method", "ArrowRight")
    lab.press("neighbours", "End")
    check(embeddings.umap(noise, 100, seed=2))
    lab.press("method", "ArrowRight")
    check(embeddings.principal_plane(noise))
    lab.says(lab.shows("trust"))


def test_staff_profiles(open_lab):
    lab, staff = open_lab("profiles"), data.attrition()
    for k, m, key in ((2, 2, "k"), (3, 2, "m"), (3, 3, "k")):
        found = profiles(staff[data.CAREER], k, m)
        assert lab.column(2) == [integer(size) for size in found.sizes]
        assert lab.column(3) == [percent(rate) for rate in found.rates(staff.Attrition == "Yes")]
        assert lab.shows("silhouette") == number(found.silhouette)
        lab.press(key, "ArrowRight")
    lab.says(lab.shows("silhouette"))


def test_the_plane_turns(open_lab):
    lab = open_lab("plane")
    lab.ask_for_3d()
    lab.press("turn", "Home")
    lab.press("tilt", "Home")
    for key in ["ArrowLeft"] * 18 + ["ArrowDown"]:
        lab.plot.press(key)
    lab.says(words.word("lab-plane.state", turn=degrees(90, 0), tilt=degrees(-84, 0)))
    x, y, z = lab.plot.evaluate("({layout: {scene: {camera: {eye}}}}) => [eye.x, eye.y, eye.z]")
    assert np.degrees([np.arctan2(y, x), np.arctan2(z, np.hypot(x, y))]) == pytest.approx([90, -84])
    lab.root.get_by_role("button", name=words.word("lab-plane.edge")).press("Enter")
    lab.says(words.word("lab-plane.edge_remark").partition("{")[0])
