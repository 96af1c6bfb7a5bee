import os
import signal
import socket
import sys
from pathlib import Path

import pytest
from simulating import figures

import cardrules
from cardrules.lab.running import workers
from cardrules.lab.running.dispatch import Watcher
from cardrules.reading.bundle import bundled

distributed = pytest.importorskip("distributed")


def local_cluster(count, processes=True):
    return distributed.LocalCluster(
        n_workers=count,
        processes=processes,
        protocol="tcp",
        threads_per_worker=1,
        host="127.0.0.1",
        scheduler_port=0,
        dashboard_address="127.0.0.1:0",
        scheduler_kwargs={"dashboard": False},
        silence_logs=100,
    )


def test_a_cluster_gives_the_same_figures_when_a_worker_is_killed(write, monkeypatch):
    path = write(bundled()["kuhn_poker"].read_text("utf-8"))
    game, keywords = (
        cardrules.load(path),
        {"vary": "chips=5,1000", "hands": 300_050, "seed": 1, "bots": "balanced"},
    )
    path.unlink()  # Workers need no copy.
    here = cardrules.compare(game, **keywords)
    with local_cluster(2) as cluster, distributed.Client(cluster, set_as_default=False) as client:
        pids, killed = client.run(os.getpid), []

        def kill_a_busy_worker(self, hands):
            busy = [address for address, tasks in client.processing().items() if tasks] if hands else []
            if busy and not killed:
                killed.append(pids[busy[0]])
                os.kill(killed[0], getattr(signal, "SIGKILL", signal.SIGTERM))

        monkeypatch.setattr(Watcher, "advance", kill_a_busy_worker)
        there = cardrules.compare(game, cluster=cluster.scheduler_address, **keywords)
    assert killed and there["variants"][0]["workers"] == 2
    assert list(map(figures, there["variants"])) == list(map(figures, here["variants"]))
    assert there["differences"] == here["differences"]


@pytest.mark.slow
def test_a_learned_bot_is_sent_to_the_workers(monkeypatch):
    frozen = Path(__file__).parents[1] / "frozen"
    keywords = {"hands": 3000, "seed": 1, "bots": "learned:auction.bot,search:3"}
    with local_cluster(1) as cluster:
        monkeypatch.chdir(frozen)  # The worker stays where it was, and finds no such file.
        there = cardrules.simulate("auction.yaml", cluster=cluster.scheduler_address, **keywords)
    assert figures(there) == figures(cardrules.simulate("auction.yaml", **keywords))


def test_an_unreachable_scheduler(rules, monkeypatch):
    monkeypatch.setattr(workers, "_PATIENCE", 0.2)
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))  # Bound but not listening, so that nobody else can have the port.
        address = f"tcp://127.0.0.1:{reserved.getsockname()[1]}"
        result = rules("compare", "kuhn_poker", "--vary", "ante=1,2", "--cluster", address)
    assert result.exit_code == 2 and f"no Dask scheduler answers at '{address}'" in result.stderr


@pytest.mark.parametrize("address", ["tcp://127.0.0.1:port", "127.0.0.1:99999", "pigeon://127.0.0.1:0"])
def test_an_address_that_is_none(address):
    with pytest.raises(cardrules.SetupError, match="not a host and a port"):
        cardrules.simulate("kuhn_poker", cluster=address)


def test_a_cluster_without_workers(rules, monkeypatch):
    with local_cluster(0) as cluster:
        monkeypatch.setattr(workers, "_PATIENCE", 1)
        result = rules("simulate", "kuhn_poker", "--cluster", cluster.scheduler_address)
    assert result.exit_code == 2 and "has no workers" in result.stderr


def test_without_dask(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(cardrules.SetupError, match="'cluster' extra"):
        cardrules.simulate("kuhn_poker", cluster="unused")


def test_a_worker_with_another_dask_is_named_with_both_versions(monkeypatch):
    versions = distributed.Client.get_versions

    def with_an_old_worker(client):
        found = versions(client)
        next(iter(found["workers"].values()))["packages"]["dask"] = "2020.1"
        return found

    monkeypatch.setattr(distributed.Client, "get_versions", with_an_old_worker)
    both = f"has dask 2020.1, but here it is {distributed.__version__}"
    with local_cluster(1, processes=False) as cluster, pytest.raises(cardrules.Error, match=both):
        cardrules.simulate("kuhn_poker", cluster=cluster.scheduler_address)


@pytest.mark.slow
def test_restricted_play_is_the_same_on_a_cluster():
    keywords = {"hands": 3050, "seed": 1, "bots": "random", "by_card": True}
    with local_cluster(1) as cluster:
        there = cardrules.simulate("goofspiel", cluster=cluster.scheduler_address, **keywords)
    assert figures(there) == figures(cardrules.simulate("goofspiel", **keywords))


def test_a_cluster_tunes_as_one_machine_does(write):
    path = write("extends: kuhn_poker\naims: {nobody_broke: at least 80%}")
    keywords = {"vary": "chips=5,50", "bots": "random", "hands": 20_000, "seed": 1}
    with local_cluster(1, processes=False) as cluster:
        there = cardrules.tune(path, cluster=cluster.scheduler_address, **keywords)
    assert there == cardrules.tune(path, **keywords)
    assert there["candidates"][0]["settings"] == {"chips": 50}
