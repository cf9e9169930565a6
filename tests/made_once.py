"""A pytest plugin for what takes seconds to make, and that every worker can then share."""

import fcntl
import shutil

import pytest

from deploy.stack import Fronteira


@pytest.fixture(scope="session")
def made_once(tmp_path_factory, worker_id):
    """made_once(name, make) gives a folder that `make(folder)` has filled, in this worker or another."""
    shared = tmp_path_factory.getbasetemp() if worker_id == "master" else tmp_path_factory.getbasetemp().parent

    def folder_of(name, make):
        folder, done = shared / name, shared / f"{name}.done"
        with (shared / f"{name}.lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            if not done.exists():
                folder.mkdir(exist_ok=True)
                make(folder)
                done.touch()
        return folder

    return folder_of


@pytest.fixture(scope="session")
def with_tables(made_once):
    """with_tables(folder) gives the folder, whose `data` now has a migrated SQLite database with no account."""
    migrated = made_once("migrated", lambda folder: Fronteira(folder).manage("migrate"))

    def copy_into(folder, data="data"):
        shutil.copytree(migrated / "data", folder / data, dirs_exist_ok=True)
        return folder

    return copy_into
