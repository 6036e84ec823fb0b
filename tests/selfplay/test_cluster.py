"""A real Dask cluster, on loopback."""

import os
import signal
import socket
import subprocess
import sys
import time

import pytest
from distributed import LocalCluster

import sapper
from sapper.generator.seeds import board_seeds
from sapper.guess import play_games
from sapper.position import LEVELS, Start
from sapper.selfplay import workers

GAMES = 4000


def test_a_worker_killed_in_the_middle_changes_nothing():
    options = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 1}
    with LocalCluster(n_workers=2, **options) as cluster:
        victims = [cluster.workers[0].pid]

        def kill_one(so_far):
            if victims and 100 < so_far.games < GAMES / 2:
                os.kill(victims.pop(), signal.SIGKILL)

        run = {"effort": "fast", "games": GAMES, "seed": 3, "progress": kill_one}
        result = sapper.bench(scheduler=cluster.scheduler_address, **run)
    assert not victims
    expected = play_games(LEVELS["expert"], Start.ZERO, "fast", board_seeds(3, 0, GAMES))
    assert (result.games, result.wins) == (GAMES, expected.won.sum())


def test_a_scheduler_that_goes_away_is_reported_in_one_line():
    options = {"host": "127.0.0.1", "protocol": "tcp", "dashboard_address": None}
    with LocalCluster(n_workers=1, threads_per_worker=1, processes=False, **options) as cluster:
        run = f"bench --effort fast --games 999999999 --scheduler {cluster.scheduler_address}"
        command = [sys.executable, "-m", "sapper", *run.split()]
        process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE)
        while cluster.scheduler.n_tasks < 5 and process.poll() is None:
            time.sleep(0.05)
    try:
        [message] = process.communicate(timeout=300)[1].splitlines()
    finally:
        process.kill()
    assert process.returncode == 2
    assert b"127.0.0.1" in message


def test_a_scheduler_that_is_not_there_is_reported(monkeypatch):
    monkeypatch.setattr(workers, "CONNECT_SECONDS", 0.3)
    with socket.socket() as ours:  # holds the port, and never listens
        ours.bind(("127.0.0.1", 0))
        with pytest.raises(sapper.SapperError, match="Cannot reach a Dask scheduler"):
            sapper.bench(scheduler=f"tcp://127.0.0.1:{ours.getsockname()[1]}")
