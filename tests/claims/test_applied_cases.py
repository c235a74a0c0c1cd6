"""What the applied cases say about their sources, the invented households and the exercises."""

import re

import pytest
from passages import passage
from typed_tables import CHAPTERS, typed_table

import pyfigs
from pyfigs.data.invented import ASSETS, households, sleep_study

FARM = ["farmland", "livestock"]


@pytest.mark.parametrize(("language", "cause"), [("es", "*cantidad*"), ("en", "*number*")])
def test_the_eight_dutch_dimensions_are_put_down_to_the_number_of_terms(language, cause):
    assert "@deraad2008" in passage(language, "09-applied-cases", "Virtu")
    explanation = passage(language, "09-applied-cases", "@barelds2015")
    assert cause in explanation
    assert re.findall(r"\b\d+\b", explanation) == ["953", "441"]


def test_one_word_on_a_theme_makes_no_component_stand_out_but_several_that_correlate_do():
    # Its second theme, physical activity, has two columns: steps and sport.
    with_two = sleep_study()
    with_one = with_two.drop(columns="sport")
    assert [pyfigs.parallel_analysis(table).keep for table in (with_one, with_two)] == [1, 2]


@pytest.mark.parametrize(("language", "source"), [("es", "programa del curso"), ("en", "syllabus")])
def test_only_the_about_page_speaks_of_the_syllabus(language, source):
    pages = (CHAPTERS / language).glob("*.qmd")
    assert [page.stem for page in pages if source in page.read_text(encoding="utf-8")] == ["about"]


@pytest.fixture(params=range(3))
def homes(request):
    """The book's households (seed 0) and two more draws: the lesson is no accident of the seed."""
    return households(seed=request.param)


def test_being_richer_raises_the_chance_of_having_every_one_of_eight_assets(homes):
    assert len(ASSETS) == 8
    for _, place in homes.groupby("rural"):
        assert (place[ASSETS].corrwith(place.wealth) > 0).all()


def test_half_live_in_the_countryside_with_less_wealth_fewer_services_and_the_farms(homes):
    town, country = (homes[homes.rural == rural] for rural in (False, True))
    assert homes.rural.mean() == pytest.approx(0.5, abs=0.03)
    assert country.wealth.mean() < town.wealth.mean()
    services = ["toilet", "electricity"]
    assert (town[services].mean() - country[services].mean() > 0.3).all()
    assert (country[FARM].sum() / homes[FARM].sum() > 0.85).all()


def test_livestock_turns_up_where_electricity_and_toilets_do_not(homes):
    assert (homes[["electricity", "toilet"]].corrwith(homes.livestock) < 0).all()


def test_farmland_and_livestock_lower_the_index_and_lead_pc2(homes):
    loadings = pyfigs.pca(homes[ASSETS]).loadings
    assert set(loadings.index[loadings.PC1 < 0]) == set(FARM)
    assert set(loadings.PC1.nlargest(4).index) == {"electricity", "toilet", "fridge", "television"}
    assert set(loadings.PC2.nlargest(2).index) == set(FARM)


def test_pc1_mixes_wealth_with_town_and_leaves_part_of_wealth_to_pc2(homes):
    scores = pyfigs.pca(homes[ASSETS]).scores
    assert scores.PC1.corr(homes.rural) < -0.5
    assert scores.PC1.corr(homes.wealth) > scores.PC2.corr(homes.wealth) > 0.3


def test_averaging_in_pc2_raises_the_correlation_with_wealth_and_reversed_lowers_it(homes):
    fit = pyfigs.pca(homes[ASSETS])
    alone, added, opposed = (
        homes.wealth.corr(fit.pve.PC1 * fit.scores.PC1 + sign * fit.pve.PC2 * fit.scores.PC2)
        for sign in (0, 1, -1)
    )
    assert added > alone > opposed
    assert (added, opposed) == pytest.approx((0.83, 0.48), abs=0.02)


@pytest.mark.parametrize("language", ["es", "en"])
def test_the_practice_component_has_unit_length(language):
    loadings = typed_table(language, "09-applied-cases", "tbl-case-naming")
    assert (loadings**2).sum() == pytest.approx(1, abs=0.01)
