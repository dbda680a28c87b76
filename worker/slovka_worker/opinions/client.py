"""One request to an OpenAI-compatible server. Use `connecting.connect` to get a client."""

import threading
import time
from typing import NamedTuple

import httpx2
import msgspec
import openai

from slovka_core.messages import Message, message
from slovka_core.opinions.prompt import Prompt
from slovka_core.opinions.replies import Reply
from slovka_core.settings import Settings
from slovka_db.opinions.recording import Spending

# The client backs off by itself, for as long as `Retry-After` says, up to two minutes.
_RETRIES = 3
_CONNECT_SECONDS = 5
_MAX_BYTES = 1_000_000
_REASON_LENGTH = 200
_SHORTEST_SECRET = 8  # a shorter key is a placeholder, and may well occur in any text
_FINAL = {401: "key_refused", 403: "key_refused", 404: "not_found", 429: "rate_limited"}


class RequestFailure(NamedTuple):
    cause: Message
    is_final: bool = False  # the next row would fare no better


class _Said(msgspec.Struct):
    content: str | None = None
    refusal: str | None = None


class _Candidate(msgspec.Struct):
    message: _Said
    finish_reason: str | None = None


class _Usage(msgspec.Struct):
    prompt_tokens: int | None = None
    completion_tokens: int | None = None


class _Completion(msgspec.Struct):
    choices: list[_Candidate]
    usage: _Usage | None = None


class ModelClient:
    """Threads may share one."""

    def __init__(self, settings: Settings, url: str) -> None:
        self._settings = settings
        self._sent = threading.local()
        self._client = openai.OpenAI(
            base_url=url,
            api_key=settings.llm_key or "none",  # the client insists on one
            timeout=httpx2.Timeout(settings.llm_seconds, connect=_CONNECT_SECONDS),
            max_retries=_RETRIES,
            http_client=openai.DefaultHttpxClient(
                follow_redirects=False, event_hooks={"request": [self._note_request]}
            ),
        )

    def ask(self, model: str, prompt: Prompt) -> tuple[Reply | RequestFailure, Spending]:
        self._sent.count = 0
        try:
            completion = msgspec.json.decode(self._post(model, prompt), type=_Completion)
            choice, usage = completion.choices[0], completion.usage or _Usage()
        except (openai.APITimeoutError, httpx2.TimeoutException):
            failure = RequestFailure(message("opinions.timeout"))
        except openai.APIConnectionError as error:
            is_down = isinstance(error.__cause__, httpx2.ConnectError)
            failure = RequestFailure(message("opinions.unreachable"), is_down)
        except openai.APIStatusError as error:
            failure = self._failure(error)
        except (httpx2.HTTPError, ValueError, IndexError, RecursionError):
            failure = RequestFailure(message("opinions.no_completion"))
        else:
            tokens = usage.prompt_tokens or 0, usage.completion_tokens or 0
            return self._reply(choice), Spending(self._sent.count, *tokens)
        return failure, Spending(self._sent.count)

    def _note_request(self, _: httpx2.Request) -> None:
        self._sent.count += 1
        self._sent.at = time.monotonic()

    def _post(self, model: str, prompt: Prompt) -> bytes:
        """Reads the body itself: the client's time limit starts again with every byte."""
        with self._client.chat.completions.with_streaming_response.create(
            model=model,
            messages=[
                {"role": "system", "content": prompt.instructions},
                {"role": "user", "content": prompt.exercise},
            ],
            response_format={
                "type": "json_schema",
                "json_schema": {"name": "solution", "strict": True, "schema": prompt.schema},
            },
            max_completion_tokens=self._settings.llm_max_tokens,
        ) as response:
            body = bytearray()
            for piece in response.iter_bytes():
                body += piece
                if time.monotonic() - self._sent.at > self._settings.llm_seconds:
                    raise httpx2.ReadTimeout("the reply trickles")
                if len(body) > _MAX_BYTES:
                    raise ValueError("the reply is too long")
            return bytes(body)

    def _reply(self, choice: _Candidate) -> Reply:
        if choice.message.refusal or choice.finish_reason == "content_filter":
            return Reply(is_refusal=True)
        if choice.finish_reason == "length":
            return Reply(cut_off_at=self._settings.llm_max_tokens)
        return Reply(self._without_key(choice.message.content or ""))

    def _failure(self, error: openai.APIStatusError) -> RequestFailure:
        """A refusal of the key is not quoted, since it often repeats a piece of the key."""
        status = error.status_code
        if code := "redirected" if error.response.is_redirect else _FINAL.get(status):
            return RequestFailure(message(f"opinions.{code}", status=status), is_final=True)
        said = error.body.get("message") if isinstance(error.body, dict) else None
        reason = self._without_key(str(said or error.response.reason_phrase))[:_REASON_LENGTH]
        printable = "".join(filter(str.isprintable, reason))
        return RequestFailure(message("opinions.error", status=status, reason=printable))

    def _without_key(self, text: str) -> str:
        key = self._settings.llm_key or ""
        return text.replace(key, "***") if len(key) >= _SHORTEST_SECRET else text
