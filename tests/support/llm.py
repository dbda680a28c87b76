"""An OpenAI-compatible server on loopback, which does what a test tells it to."""

import json
import threading
import time
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

KEY = "sk-slovka-test-3f9a1c"


def replied(*parts):
    """A part is its calculation, or a dictionary of its fields."""
    fields = [{"calculation": part} if isinstance(part, str) else part for part in parts]
    return json.dumps({"parts": fields})


@dataclass
class Sent:
    """A response. With `pause`, the body trickles out a byte at a time."""

    body: str = ""
    status: int = 200
    headers: dict = field(default_factory=dict)
    pause: float = 0


def completion(content, finish_reason="stop", refusal=None):
    message = {"role": "assistant", "content": content, "refusal": refusal}
    choice = {"index": 0, "message": message, "finish_reason": finish_reason}
    usage = {"prompt_tokens": 100, "completion_tokens": 10}
    return Sent(json.dumps({"choices": [choice], "usage": usage}))


def solution(*parts):
    return completion(replied(*parts))


def error(status, reason="No.", retry_after="0.001"):
    return Sent(json.dumps({"error": {"message": reason}}), status, {"Retry-After": retry_after})


@dataclass
class Received:
    path: str
    headers: dict
    body: dict
    at: float

    @property
    def exercise(self):
        return json.loads(self.body["messages"][-1]["content"])["exercise"]


class ModelServer(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.settings = {"llm_url": self.url, "llm_model": "sage", "llm_key": KEY}
        self.respond = lambda _: solution("0")
        self.received = []
        self.connections = 0
        self.released = threading.Event()  # for a response to wait on

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.released.set()
        self.shutdown()
        self.server_close()

    def verify_request(self, *_):
        self.connections += 1
        return True

    def will_send(self, *responses):
        """The last one for ever."""
        queue = list(responses)
        self.respond = lambda _: queue.pop(0) if queue[1:] else queue[0]


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        headers = {name.lower(): value for name, value in self.headers.items()}
        self.server.received.append(request := Received(self.path, headers, body, time.monotonic()))
        sent = self.server.respond(request)
        content = sent.body.encode()
        with suppress(ConnectionError):  # the client has given up
            self.send_response(sent.status)
            usual = {"Content-Type": "application/json", "Content-Length": len(content)}
            for name, value in (usual | sent.headers).items():
                self.send_header(name, value)
            self.end_headers()
            for piece in [bytes([byte]) for byte in content] if sent.pause else [content]:
                self.wfile.write(piece)
                time.sleep(sent.pause)

    def log_message(self, *_):
        pass


@pytest.fixture
def llm():
    with ModelServer() as server:
        yield server
