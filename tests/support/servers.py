"""Fixtures for real servers and the real command."""

import os

import pytest

from bench.installation import Installation
from bench.servers import PostgresServer, RedisServer, find_postgres, find_redis


def require(found, what):
    """CI installs everything, so there a missing program is a failure."""
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{what} is not installed")


@pytest.fixture
def redis_server():
    require(find_redis(), "Redis (redis-server or valkey-server)")
    with RedisServer() as server:
        yield server


@pytest.fixture(scope="session")
def postgres_server():
    require(find_postgres(), "The PostgreSQL server (initdb)")
    with PostgresServer() as server:
        yield server


@pytest.fixture(params=["sqlite", "postgresql"])
def database_url(request, tmp_path):
    """An empty database of each kind."""
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path}/test.db"
    return request.getfixturevalue("postgres_server").new_database()


@pytest.fixture
def slovka(tmp_path):
    """Embedded, on SQLite. Whatever it starts is killed after the test."""
    with Installation(tmp_path / "home") as installation:
        yield installation


@pytest.fixture
def cluster(slovka, redis_server, postgres_server):
    """Redis and PostgreSQL, with no worker yet."""
    slovka.configure(broker_url=redis_server.url, database_url=postgres_server.new_database())
    return slovka
