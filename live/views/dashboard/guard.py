"""Keeps other sites' pages from reading or driving the dashboard."""

import ipaddress
from collections.abc import Collection
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}


class Guard:
    """Answers to an IP address or one of `names`. Any other name may be a stranger's, pointed at this machine."""

    def __init__(self, app: ASGIApp, names: Collection[str]) -> None:
        self._app = app
        self._names = {name.lower() for name in names}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(HEADERS)
            await send(message)

        refusal = self._refusal(Headers(scope=scope), scope["path"])
        await (PlainTextResponse(refusal, 403) if refusal else self._app)(scope, receive, send_guarded)

    def _refusal(self, headers: Headers, path: str) -> str:
        host = headers.get("host", "")
        if not self._is_ours(host):
            return "The dashboard does not answer to this host name. Open it by its IP address."
        foreign = headers.get("sec-fetch-site", "none") not in ("none", "same-origin")
        followed_link = path == "/" and headers.get("sec-fetch-dest") == "document"
        if headers.get("origin", f"http://{host}") != f"http://{host}" or (foreign and not followed_link):
            return "The dashboard does not answer other sites' pages."
        return ""

    def _is_ours(self, host: str) -> bool:
        try:
            name = urlsplit(f"//{host}").hostname or ""
            return name in self._names or bool(ipaddress.ip_address(name))
        except ValueError:
            return False
