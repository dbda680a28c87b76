import os
import signal
from pathlib import Path

import pytest
from hypothesis import settings

pytest_plugins = ["tests.support.browser", "tests.support.llm", "tests.support.servers"]

ROOT = Path(__file__).parent.parent

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# A shell's background job ignores Ctrl-C, and the commands under test would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(autouse=True)
def private_home(tmp_path, monkeypatch):
    """No test sees the developer's own settings or database."""
    for name in [name for name in os.environ if name.startswith(("SLOVKA_", "CELERY_"))]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("SLOVKA_HOME", str(tmp_path / "home"))


@pytest.fixture(scope="session")
def shared():
    """Problems and files kept for measuring, which are not part of the project."""
    folder = ROOT.parent / "shared"
    if not (folder / "dev").is_dir():
        pytest.skip("the measuring data is not beside the checkout")
    return folder


_SERVERS = {"slovka", "redis_server", "postgres_server", "database_url", "browser"}
_SLOW_PATHS = """acceptance/test_wheel acceptance/test_compose cli/ worker/ web/ parser_build/
    models/paper/ models/bundles/ models/ranker/test_learning models/reading/test_teaching
    models/test_other_parsers""".split()


def pytest_collection_modifyitems(items):
    """`make test-fast` leaves out whatever starts a process, runs a command or trains."""
    slow_paths = tuple(f"tests/{path}" for path in _SLOW_PATHS)
    for item in items:
        if _SERVERS.intersection(item.fixturenames) or item.nodeid.startswith(slow_paths):
            item.add_marker(pytest.mark.slow)
