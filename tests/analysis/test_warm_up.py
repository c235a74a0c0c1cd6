import shutil

from pyfigs import slow, warm_up
from pyfigs.analysis import embeddings, map_grid


def test_a_job_is_pending_until_it_has_run_and_again_once_the_results_are_deleted(
    monkeypatch, tmp_path
):
    tables = []
    monkeypatch.setattr("pyfigs.slow.user_cache_path", lambda _: tmp_path)
    monkeypatch.setattr(map_grid, "tsne_grid", tables.append)
    for name in ("tsne", "principal_plane"):
        monkeypatch.setattr(embeddings, name, lambda table, **_: tables.append(table))
    *others, job = every = warm_up.pending()
    exec(job)
    assert [table.shape for table in tables] == [(4424, 8)] * 3
    assert warm_up.pending() == others != []
    shutil.rmtree(slow.results_folder())
    assert warm_up.pending() == every
