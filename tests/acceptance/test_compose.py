"""The compose file, as Compose resolves it, with its commands run as plain processes."""

import json
import os
import re
import shutil
import subprocess
import sys
from base64 import b64encode
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import HTTPCookieProcessor, Request, build_opener, urlopen

import pytest
import yaml

from bench.servers import PASSWORD, free_port, wait_for
from tests.support.servers import require

ROOT = Path(__file__).parents[2]
PASSWORDS = dict.fromkeys(["REDIS_PASSWORD", "POSTGRES_PASSWORD", "FLOWER_PASSWORD"], PASSWORD)


def compose_config(**variables):
    has_plugin = shutil.which("docker") and not subprocess.call(
        ["docker", "compose", "version"], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    )
    require(has_plugin or shutil.which("docker-compose"), "Docker Compose")
    compose = ["docker", "compose"] if has_plugin else ["docker-compose"]
    return subprocess.run(
        [*compose, "--env-file", os.devnull, "--profile", "producer", "config"],
        cwd=ROOT,
        env={"PATH": os.environ["PATH"], "HOME": str(Path.home()), **variables},
        capture_output=True,
        text=True,
    )


@pytest.fixture(scope="module")
def services():
    result = compose_config(**PASSWORDS)
    assert result.returncode == 0, result.stderr
    return yaml.safe_load(result.stdout)["services"]


@pytest.mark.parametrize("missing", PASSWORDS)
def test_no_password_has_a_default(missing):
    result = compose_config(**{name: PASSWORD for name in PASSWORDS if name != missing})
    assert result.returncode != 0
    assert missing in result.stderr


def test_slovkas_services_build_their_image_and_name_none_to_pull(services):
    for name in services.keys() - {"redis", "postgres"}:
        assert (services[name]["pull_policy"], "image" in services[name]) == ("build", False)
        assert services[name]["build"]["dockerfile"] == "worker/Dockerfile"


def test_setting_up_again_keeps_the_passwords(tmp_path):
    env_file = tmp_path / ".env"
    env_file.write_text("POSTGRES_PASSWORD=old\nWORKER_PROCESSES=4")
    written = []
    for _ in range(2):
        subprocess.run(["sh", ROOT / "worker/make-passwords.sh"], cwd=tmp_path, check=True)
        written.append([line.split("=") for line in env_file.read_text().splitlines()])
    assert written[0] == written[1]
    assert [(name, len(value)) for name, value in written[0]] == [
        ("POSTGRES_PASSWORD", 3),
        ("WORKER_PROCESSES", 1),
        ("REDIS_PASSWORD", 32),
        ("FLOWER_PASSWORD", 32),
    ]
    assert env_file.stat().st_mode & 0o777 == 0o600


def test_only_flower_and_the_page_are_published_and_only_on_loopback(services):
    published = {name: service["ports"] for name, service in services.items() if "ports" in service}
    assert list(published) == ["flower", "web"]
    assert {port["host_ip"] for ports in published.values() for port in ports} == {"127.0.0.1"}


def test_the_services_own_commands_grade_a_bank(services, cluster, redis_server):
    port, web_port = free_port(), free_port()
    database = cluster.environment["SLOVKA_DATABASE_URL"].partition("@")[2]
    addresses = {
        "redis:6379": f"127.0.0.1:{redis_server.port}",
        "postgres:5432/slovka": database,
        "0.0.0.0": "127.0.0.1",
        "5555": str(port),
        "8765": str(web_port),
        "/opt/slovka/examples/bank.xlsx": str(ROOT / "examples" / "bank.xlsx"),
    }

    def local(text):
        for in_compose, here in addresses.items():
            text = here if text == in_compose else text.replace(f"@{in_compose}", f"@{here}")
        return text.replace(":5555/", f":{port}/").replace(", 8765)", f", {web_port})")

    def command(name):
        cluster.environment |= {k: local(v) for k, v in services[name]["environment"].items()}
        return [local(word) for word in services[name]["command"]]

    def is_healthy(name):
        _, program, *arguments = map(local, services[name]["healthcheck"]["test"])
        start = [sys.executable] if program == "python" else [sys.executable, "-m", program]
        check = subprocess.run([*start, *arguments], env=cluster.environment, capture_output=True)
        return check.returncode == 0

    cluster.run(*command("migrate"))
    assert not is_healthy("worker")
    running = [cluster.start(*command(name)) for name in ("worker", "beat", "flower", "web")]
    wait_for(lambda: all(map(is_healthy, ("worker", "flower", "web"))))

    summary = json.loads(cluster.run(*command("producer"), "--json").stdout)

    assert (summary["state"], summary["queued"]) == ("done", True)
    assert [process.poll() for process in running] == [None] * 4
    with pytest.raises(HTTPError, match="403"):
        urlopen(f"http://127.0.0.1:{web_port}/", timeout=30)
    entrance = re.search(r"http://\S+", cluster.output(running[-1]))[0]
    assert b"/runs/1" in build_opener(HTTPCookieProcessor).open(entrance, timeout=30).read()
    login = {"Authorization": f"Basic {b64encode(f'slovka:{PASSWORD}'.encode()).decode()}"}
    for page in (f"http://127.0.0.1:{port}/{name}" for name in ("tasks", "runs", "metrics")):
        with pytest.raises(HTTPError, match="401"):
            urlopen(page, timeout=30)
        assert urlopen(Request(page, headers=login), timeout=30).status == 200
