"""Work on a loopback Dask cluster of two worker processes."""

import os
import signal
import time

import joblib
import numpy as np
import pytest

from srlbook import InputError
from srlbook.cluster import workers
from srlbook.features.binary import encode
from srlbook.selection.folds import token_folds
from srlbook.selection.greedy import greedy_search
from srlbook.selection.validation import predict_folds
from srlbook.text.events import event_rows
from srlbook.text.pipeline import Options, label_file


@pytest.fixture(scope="module")
def cluster():
    distributed = pytest.importorskip("distributed", reason='needs the extra "cluster"')
    options = {"host": "127.0.0.1", "scheduler_port": 0, "dashboard_address": "127.0.0.1:0"}
    with (
        distributed.LocalCluster(n_workers=2, threads_per_worker=1, **options) as local,
        distributed.Client(local, set_as_default=False) as client,
    ):
        yield client


@pytest.fixture
def address(cluster):
    cluster.wait_for_workers(2, timeout=120)
    return cluster.scheduler.address


def in_parallel(function, items, *arguments, **keywords):
    return joblib.Parallel()(joblib.delayed(function)(x, *arguments, **keywords) for x in items)


def test_jobs_are_processes():
    with workers(1):
        assert set(in_parallel(lambda _: os.getpid(), range(3))) == {os.getpid()}
    with workers(2):
        assert os.getpid() not in in_parallel(lambda _: os.getpid(), range(3))


def test_a_dead_process_is_named():
    with pytest.raises(InputError, match="a worker died"), workers(2):
        in_parallel(os._exit, [1, 1])


def test_tasks_run_on_the_cluster_in_order(cluster, address):
    with workers(scheduler=address):
        results = in_parallel(lambda x, y, *, z: (x + y - z, os.getpid()), range(20), 5, z=1)
    assert [value for value, _ in results] == list(range(4, 24))
    assert {pid for _, pid in results} <= set(cluster.run(os.getpid).values())


def test_data_reaches_each_worker_once_over_many_calls(cluster, address):
    def arrivals(dask_worker):
        events = dask_worker.state.log
        return sum(str(e[0]).startswith("data-") and e[1] == "put-in-memory" for e in events)

    def total(row, table):
        time.sleep(0.02)
        return table[row].sum()

    table = np.random.default_rng(0).random((8, 50_000))
    before = cluster.run(arrivals)
    with workers(scheduler=address):
        for _ in range(3):
            assert in_parallel(total, range(8), table.copy()) == list(table.sum(axis=1))
        assert {count - before[at] for at, count in cluster.run(arrivals).items()} in ({1}, {0, 1})
        for _ in range(2):
            table += 1
            assert in_parallel(total, range(8), table) == list(table.sum(axis=1))


def test_a_worker_that_dies_with_the_only_copy_of_the_data_loses_nothing(address, tmp_path):
    def total(row, table, marker):
        if not marker.exists():
            marker.touch()
            os.kill(os.getpid(), signal.SIGKILL)
        return table[row].sum()

    table = np.random.default_rng(1).random((6, 50_000))
    with workers(scheduler=address):
        assert in_parallel(total, range(6), table, tmp_path / "died") == list(table.sum(axis=1))
    assert (tmp_path / "died").exists()


def test_a_tasks_error_comes_back_as_it_is(address):
    def refuse(line):
        raise InputError("bad row", "corpus.conll", line)

    with workers(scheduler=address), pytest.raises(InputError, match=r"corpus.conll:\d: bad row"):
        in_parallel(refuse, range(4))


def test_another_release_on_the_workers_is_refused(address, monkeypatch):
    monkeypatch.setattr("srlbook.dask_backend.__version__", "0.0.0")
    with pytest.raises(InputError, match=r"needs srlbook 0\.0\.0"), workers(scheduler=address):
        pass


def test_a_scheduler_that_has_stopped_is_named(cluster, monkeypatch):
    from distributed import LocalCluster

    with LocalCluster(n_workers=0, host="127.0.0.1", dashboard_address="127.0.0.1:0") as empty:
        address = empty.scheduler_address
        monkeypatch.setattr("srlbook.dask_backend._WAIT_SECONDS", 2)
        with pytest.raises(InputError, match="no workers"), workers(scheduler=address):
            pass
    with pytest.raises(InputError, match="cannot reach"), workers(scheduler=address):
        pass


def test_a_scheduler_that_stops_midway_is_named(cluster, monkeypatch):
    from distributed import LocalCluster

    monkeypatch.setattr("srlbook.dask_backend._WAIT_SECONDS", 5)
    options = {"host": "127.0.0.1", "protocol": "tcp", "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(n_workers=1, processes=False, **options) as doomed:

        def items():
            yield from [0.2, 0.2, 0.2]
            doomed.sync(doomed.scheduler.close)
            yield 0.2

        with pytest.raises(InputError, match="lost"), workers(scheduler=doomed.scheduler_address):
            in_parallel(time.sleep, items())


def test_without_the_extra_the_message_names_it(monkeypatch):
    monkeypatch.setattr("srlbook.cluster.find_spec", lambda name: None)
    with pytest.raises(InputError, match=r"\[cluster\]"), workers(scheduler="anywhere"):
        pass


@pytest.fixture
def on_both(address, cluster, tmp_path, monkeypatch):
    """Gives a function's result here and on the cluster, where a worker is killed meanwhile."""

    def die_once(dask_worker):
        execute = dask_worker.execute

        async def execute_or_die(key, **options):
            if key.startswith("_call"):
                os.kill(os.getpid(), signal.SIGKILL)
            return await execute(key, **options)

        dask_worker.execute = execute_or_die

    def run(function):
        monkeypatch.setenv("SRLBOOK_CACHE", str(tmp_path / "here"))
        with workers(1):
            here = function()
        monkeypatch.setenv("SRLBOOK_CACHE", str(tmp_path / "there"))
        victim = min(cluster.nthreads())
        cluster.run(die_once, workers=[victim])
        with workers(scheduler=address):
            there = function()
        assert victim not in cluster.nthreads()
        return here, there

    return run


def test_searches_are_the_same_on_a_cluster_that_loses_a_worker(on_both, sample):
    examples = encode(sample.training, ["POS", "Func", "Lemma", "DepPathFunc"])
    folds = token_folds(examples, n_folds=4)

    def search():
        right = predict_folds(examples.X, examples.y, folds, [0.01, 0.1])
        return greedy_search(examples, folds), right.tolist()

    here, there = on_both(search)
    assert here[0].features
    assert there == here


def test_labelling_is_the_same_on_a_cluster_that_loses_a_worker(
    on_both, sample_folder, tmp_path, monkeypatch
):
    rows = (sample_folder / "propbank" / "glosses.tsv").read_text("utf-8").splitlines()[1:]
    (tmp_path / "text").write_text("\n".join(row.split("\t")[1] for row in rows), "utf-8")
    monkeypatch.setattr("srlbook.text.pipeline._BATCH", 1_000)
    here, there = on_both(
        lambda: list(label_file(tmp_path / "text", Options(lines=True), event_rows))
    )
    assert len(here) == len(rows)
    assert there == here
