"""What the chapter on t-SNE and UMAP says about the data and its maps."""

import warnings

import numpy as np
import pytest
from scipy.sparse.csgraph import connected_components
from scipy.spatial.distance import pdist
from sklearn.manifold import TSNE, trustworthiness
from sklearn.neighbors import NearestNeighbors, radius_neighbors_graph

import pyfigs
from pyfigs import data
from pyfigs.analysis import embeddings, map_grid, shapes
from pyfigs.analysis.fidelity import fidelity, nearest_rows, neighbour_maps, record_kinds


@pytest.fixture(scope="module", params=["real", pytest.param("simulated", marks=pytest.mark.slow)])
def students(request):
    """The book's build has drawn the real students' maps; the others take a minute."""
    return request.getfixturevalue(f"{request.param}_students")


@pytest.fixture(scope="module")
def block(students):
    return students[data.ACADEMIC]


@pytest.fixture(scope="module")
def measures(block):
    maps = {"PCA": embeddings.principal_plane(block), **neighbour_maps(block)}
    return {method: fidelity(block, drawn) for method, drawn in maps.items()}


def ranked(measures, measure):
    return sorted(measures, key=lambda method: -getattr(measures[method], measure))


def passed_in_both(block):
    return (block.approved_1st > 0) & (block.approved_2nd > 0)


def clumps(embedding, reach):
    """Each point's clump, joining points closer than a share of the map's width."""
    points = embedding.points.to_numpy()
    graph = radius_neighbors_graph(points, reach * np.ptp(points, axis=0).max())
    return connected_components(graph)[1]


def region_of(members, embedding):
    """Who lies among the members on the map. Unlike a gap's width, this survives a new library."""
    points = embedding.points.to_numpy()
    around = NearestNeighbors(n_neighbors=50).fit(points).kneighbors(return_distance=False)
    return members.to_numpy()[around].mean(axis=1) > 0.5


def test_three_distant_stretches_of_the_spiral_share_a_score():
    scores = pyfigs.pca(shapes.spiral(), scale=False).scores["PC1"].to_numpy()
    crossings = np.flatnonzero(np.diff(np.sign(scores)))
    assert len(crossings) == 3
    assert np.diff(crossings).min() > len(scores) / 5
    assert np.ptp(scores[crossings]) < np.ptp(scores) / 20


def test_shadows_are_never_further_apart_than_their_students(students):
    scores = pyfigs.pca(students[data.ACADEMIC]).scores.head(500)
    assert (pdist(scores[["PC1", "PC2"]]) <= pdist(scores) + 1e-12).all()


def test_tsne_keeps_neighbours_best_followed_by_umap(measures):
    assert ranked(measures, "neighbours_kept") == ["t-SNE", "UMAP", "PCA"]
    assert ranked(measures, "trustworthiness") == ["t-SNE", "UMAP", "PCA"]


def test_pca_best_respects_distances_in_general(measures):
    assert ranked(measures, "distance_correlation")[0] == "PCA"


def test_a_random_map_has_a_trustworthiness_of_about_a_half():
    rng = np.random.default_rng(0)
    score = trustworthiness(rng.normal(size=(500, 8)), rng.normal(size=(500, 2)), n_neighbors=10)
    assert score == pytest.approx(0.5, abs=0.03)


@pytest.mark.parametrize("semester", ["1st", "2nd"])
def test_a_grade_is_zero_with_nothing_passed_and_otherwise_about_ten_or_more(block, semester):
    passed, grade = block[f"approved_{semester}"] > 0, block[f"grade_{semester}"]
    assert (grade[~passed] == 0).all()
    assert grade[passed].min() > 9.5


@pytest.mark.parametrize("method", ["t-SNE", "UMAP"])
def test_the_islands_are_kinds_of_record(block, method):
    kinds = record_kinds(block).replace("heavy_load", "usual_load")
    neighbours = kinds.to_numpy()[nearest_rows(neighbour_maps(block)[method].points)]
    alike = kinds.to_frame("kind").assign(same=(kinds.to_numpy() == neighbours.T).mean(axis=0))
    assert (alike.groupby("kind").same.mean() > 0.95).all()


@pytest.mark.parametrize("method", ["t-SNE", "UMAP"])
def test_those_who_passed_in_both_semesters_are_sorted_by_workload(block, method):
    heavy = passed_in_both(block) & (block.enrolled_2nd >= 7)
    in_b = region_of(heavy, neighbour_maps(block)[method])
    assert in_b[heavy].mean() > 0.8
    assert in_b[passed_in_both(block) & ~heavy].mean() < 0.1


@pytest.mark.parametrize("method", ["t-SNE", "UMAP"])
def test_region_b_is_mostly_nursing_students_and_the_rest_mostly_have_credits(
    real_students, method
):
    block, details = real_students[data.ACADEMIC], data.student_details()
    heavy = passed_in_both(block) & (block.enrolled_2nd >= 7)
    in_b = details[region_of(heavy, neighbour_maps(block)[method])]
    assert (in_b.degree == 9500).mean() > 0.5
    assert (in_b.query("degree != 9500").eval("credited_1st + credited_2nd") > 0).mean() > 0.7


def test_one_island_is_the_180_with_no_units_and_another_holds_little_but_dropouts(students):
    kinds = record_kinds(students)
    assert (kinds == "no_units").sum() == 180
    assert (students.outcome[kinds == "nothing_passed"] == "Dropout").mean() > 0.9


def spread_and_gap_ratios(embedding):
    """B's spread over A's, and the distance from A to C over that from A to B."""
    groups = embedding.points.groupby(level=0)
    spreads = groups.var().sum(axis=1) ** 0.5
    a_to_b, a_to_c, _ = pdist(groups.mean())
    return spreads["B"] / spreads["A"], a_to_c / a_to_b


def test_both_maps_find_the_made_up_groups_but_lose_their_sizes_and_distances():
    made_up = shapes.three_groups()
    spread, gap = spread_and_gap_ratios(embeddings.principal_plane(made_up))
    assert spread > 5
    assert gap > 3.5
    for drawn in neighbour_maps(made_up).values():
        names = made_up.index.to_numpy()
        assert (names == names[nearest_rows(drawn.points)].T).mean() > 0.99
        spread, gap = spread_and_gap_ratios(drawn)
        assert 0.5 < spread < 2
        assert gap < 2


def test_at_perplexity_2_students_and_noise_break_into_dozens_of_clumps(block):
    for settings in map_grid.tsne_grid(block):
        for drawn in settings[map_grid.PERPLEXITIES.index(2)]:
            assert (np.bincount(clumps(drawn, 0.025)) >= 3).sum() >= 24


def test_trustworthiness_gives_no_warning_about_the_false_clumps(block):
    assert (map_grid.PERPLEXITIES[0], map_grid.SEEDS[0]) == (2, 1)
    assert map_grid.tsne_grid(block)[1][0][0].trustworthiness > 0.8


@pytest.mark.parametrize("seed", range(len(map_grid.SEEDS)))
@pytest.mark.parametrize("perplexity", [30, 100])
def test_at_higher_perplexities_only_the_students_keep_a_split(block, perplexity, seed):
    students, noise = (
        clumps(settings[map_grid.PERPLEXITIES.index(perplexity)][seed], 0.07)
        for settings in map_grid.tsne_grid(block)
    )
    assert np.bincount(noise).max() > 0.95 * len(noise)
    sample, _ = map_grid.sample_and_noise(block)
    in_main_mass = students == np.bincount(students).argmax()
    assert (in_main_mass == passed_in_both(sample)).mean() > 0.95


@pytest.fixture(scope="module")
def visible(run_cells):
    """The visible cells' variables, and the warnings that a notebook would print."""
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        for unseen in (DeprecationWarning, PendingDeprecationWarning, ImportWarning):
            warnings.simplefilter("ignore", unseen)
        cells = run_cells("standardise-students", "neighbour-maps", "neighbour-plot")
    return cells, [str(warning.message) for warning in caught]


def test_the_visible_cells_print_no_warning(visible):
    # The cell sets compatibility_layout as an attribute, since umap-learn 0.5 has no such argument.
    assert visible[1] == []


def test_the_visible_cells_draw_maps_as_trustworthy_as_pyfigs(visible):
    cells, _ = visible
    few = data.students()[data.ACADEMIC].iloc[::5]
    for method, variable in ((embeddings.tsne, "tsne_map"), (embeddings.umap, "umap_map")):
        score = trustworthiness(cells["few"], cells[variable], n_neighbors=10)
        assert score == pytest.approx(method(few).trustworthiness, abs=0.01)


def test_another_seed_gives_the_visible_cell_another_map(visible):
    cells, _ = visible
    again = TSNE(**cells["tsne"].get_params() | {"random_state": 1}).fit_transform(cells["few"])
    assert np.abs(again - cells["tsne_map"]).max() > 1


def test_from_scikit_learns_default_start_the_seed_changes_nothing(visible):
    maps = (TSNE(random_state=seed).fit_transform(visible[0]["few"]) for seed in (0, 1))
    assert np.corrcoef(*map(pdist, maps))[0, 1] > 0.999
