"""Every request of `canvas pull` and `canvas push` passes here, each hop of a redirect too.

This is the only place that holds the token, so nothing else can send it astray or print it.
"""

import os
import re
import time
from typing import Any
from urllib.parse import urlsplit

import requests
from requests.adapters import HTTPAdapter

from autograder.errors import KitError

TIMEOUT_SECONDS = 60
WAITS = (1, 2, 4, 8, 16, 32)  # in seconds, before each further try
MAX_FAILURES_IN_A_ROW = 3  # after which a pull or a push tries no further students


class CanvasError(KitError):
    """One request failed. Others may still succeed."""


def open_session(site: str) -> requests.Session:
    token = os.environ.get("CANVAS_TOKEN", "").strip()
    if not re.fullmatch(r"[!-~]+", token):
        raise KitError(
            "Put a Canvas access token, and nothing else, in the environment variable "
            "CANVAS_TOKEN. Canvas makes one under Account, Settings, New Access Token."
        )
    session, transport = requests.Session(), _Transport(site, token)
    session.mount("http://", transport)
    session.mount("https://", transport)
    return session


class _Transport(HTTPAdapter):
    def __init__(self, site: str, token: str) -> None:
        super().__init__()
        self._site, self._token = site, token

    def send(self, request: requests.PreparedRequest, *args: Any, **options: Any) -> Any:
        request = request.copy()  # a redirect starts from the original, which has no token
        url = request.url or ""
        is_api = url.startswith(f"{self._site}/api/v1/")
        is_own_download = url.startswith(f"{self._site}/") and request.method == "GET"
        request.headers.pop("Authorization", None)
        if is_api or is_own_download:
            request.headers["Authorization"] = f"Bearer {self._token}"
        response = self._send_patiently(request, options | {"timeout": TIMEOUT_SECONDS})
        if is_api:
            self._check(url, response)
        return response

    def _send_patiently(self, request: requests.PreparedRequest, options: Any) -> requests.Response:
        """A write is tried again only if throttled: after another failure it may have been done."""
        host, waits = urlsplit(request.url or "").hostname, list(WAITS)
        while True:
            may_repeat, asked_wait = request.method == "GET", ""
            try:
                response = super().send(request, **options)
                if not options.get("stream"):
                    _ = response.content  # a connection may break within the body too
            except requests.exceptions.SSLError:
                raise KitError(f"No secure connection to {host} could be made.") from None
            except requests.RequestException:  # its message may hold a signed address
                failure = f"{host} did not answer"
            else:
                if _is_throttled(response):
                    failure, may_repeat = f"{host} keeps asking for fewer requests", True
                elif response.status_code >= 500:
                    failure = f"{host} failed with status {response.status_code}"
                else:
                    return response
                asked_wait = response.headers.get("Retry-After", "")
                response.close()
            if not (may_repeat and waits):
                raise CanvasError(failure)
            wait = waits.pop(0)
            time.sleep(min(int(asked_wait), 120) if asked_wait.isdecimal() else wait)

    def _check(self, url: str, response: requests.Response) -> None:
        next_page = response.links.get("next", {}).get("url", url)
        # Followed, a redirect would turn a write into a read that seems to succeed.
        is_moved = response.is_redirect and not url.startswith(f"{self._site}/api/v1/files/")
        if is_moved or not next_page.startswith(f"{self._site}/api/v1/"):
            raise KitError(
                f"{self._site} points to another address, which does not get the token. "
                "Give --url as your browser shows it once you are logged in."
            )
        if response.status_code == 401 and "WWW-Authenticate" in response.headers:
            raise KitError(f"{self._site} does not accept CANVAS_TOKEN; make a new token.")


def _is_throttled(response: requests.Response) -> bool:
    if response.status_code == 403:
        return "rate limit exceeded" in response.text.casefold()
    return response.status_code == 429
