"""The broker's address: its password stays secret, and TLS is verified."""

import subprocess
from shutil import which
from urllib.request import urlopen

import psutil
import pytest
from redis import ConnectionError as RedisConnectionError

from bench.servers import PASSWORD, RedisServer, find_redis, free_port, listens, wait_for
from slovka_core.errors import SlovkaError
from slovka_core.settings import Settings
from slovka_worker.queue.app import create_app
from slovka_worker.queue.broker import find_broker, require_broker
from tests.support.servers import require


@pytest.mark.parametrize(
    "url",
    [
        "redis://:taj ne@{}/0",
        "redis://tajne@{}",
        "redis://user:taj@ne@{}",
        "redis://{}/0?password=taj ne",
        "redis://taj/ne@{}",
        "redis://:taj#ne@{}",
        "redis://:taj?ne@{}",
        "redis://:[tajne@{}",
        "tajne@{}",
    ],
)
def test_no_piece_of_a_password_shows_in_an_error(url):
    with pytest.raises(SlovkaError) as refusal:
        require_broker(Settings(broker_url=url.format(f"127.0.0.1:{free_port()}")), "This")
    assert not any(piece in str(refusal.value) for piece in ("taj", "ne@"))


@pytest.mark.parametrize("url", ["redis://taj ne@{}", "redis://:taj%20ne@{}/0"])
def test_celery_logs_in_with_the_password_and_hides_it(redis_server, url):
    redis_server.client().config_set("requirepass", "taj ne")
    settings = Settings(broker_url=url.format(f"127.0.0.1:{redis_server.port}"))
    with create_app(require_broker(settings, "This")) as app, app.connection() as connection:
        assert connection.default_channel.client.ping()
        assert "taj" not in connection.as_uri()


@pytest.fixture(scope="module")
def certificate(tmp_path_factory):
    require(which("openssl"), "OpenSSL")
    path = tmp_path_factory.mktemp("tls") / "redis.pem"
    request = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=test -keyout - -addext"
    command = [*request.split(), "subjectAltName=IP:127.0.0.1"]
    path.write_bytes(subprocess.run(command, capture_output=True, check=True).stdout)
    return path


@pytest.fixture(scope="module")
def tls_redis(certificate):
    require(find_redis(), "Redis")
    with RedisServer(certificate) as server:
        yield server


@pytest.mark.parametrize("fault", ["unknown authority", "another host"])
def test_every_client_checks_the_certificate(tls_redis, certificate, fault):
    trusted = f"{tls_redis.url}?ssl_ca_certs={certificate}"
    url = trusted.replace("127.0.0.1", "localhost") if fault == "another host" else tls_redis.url
    settings = Settings(broker_url=url)
    with pytest.raises(SlovkaError, match="certificate verify failed"):
        require_broker(settings, "This")
    with create_app(find_broker(settings)) as app:
        with pytest.raises(RedisConnectionError, match="certificate verify failed"):
            app.connection().connect()
        with pytest.raises(RedisConnectionError, match="certificate verify failed"):
            app.backend.client.ping()


def test_spawned_children_grade_over_tls(job, slovka, tls_redis, certificate):
    slovka.configure(broker_url=f"{tls_redis.url}?ssl_ca_certs={certificate}")
    slovka.environment["START_METHOD"] = "spawn"
    port = free_port()
    flower, worker = slovka.start("flower", "--port", port), slovka.start_worker()

    job.assert_finishes_as_if_undisturbed(job.detach())

    children = psutil.Process(worker.pid).children()
    assert any("spawn_main" in " ".join(child.cmdline()) for child in children)
    wait_for(lambda: listens(port))
    page = urlopen(f"http://127.0.0.1:{port}/broker", timeout=30).read().decode()
    assert "<td>slovka." in page
    assert PASSWORD not in page + slovka.output(worker) + slovka.output(flower)
