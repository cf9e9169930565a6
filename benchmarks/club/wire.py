"""Just enough of HTTP. The load shares the cores with the server, and a full client would take a good part of them."""

import asyncio
import json
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from uuid import uuid4

from deploy.service import LOOPBACK

_LENGTH = re.compile(rb"\r\ncontent-length: (\d+)\r\n", re.IGNORECASE)
_ID = re.compile(rb"id: (\d+)\n")


class Refused(Exception):
    pass


FAILURES = (Refused, OSError, EOFError)


class Connection:
    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter, token: str) -> None:
        self._reader, self._writer, self._token = reader, writer, token

    async def post(self, path: str, body: object) -> bytes:
        """With an Idempotency-Key, as from a client that would retry."""
        text = json.dumps(body)
        headers = ("Content-Type: application/json", f"Content-Length: {len(text)}", f"Idempotency-Key: {uuid4()}")
        head = await self._ask(f"POST {path}", *headers, body=text)
        length = _LENGTH.search(head)
        assert length is not None, head
        return await self._reader.readexactly(int(length[1]))

    async def message_ids(self, path: str) -> AsyncIterator[int]:
        """Of a stream, each once its message has arrived whole."""
        await self._ask(f"GET {path}")
        unfinished = b""
        while size := int(await self._reader.readuntil(b"\r\n"), 16):
            chunk = await self._reader.readexactly(size + 2)
            *messages, unfinished = (unfinished + chunk[:-2]).split(b"\n\n")
            for message in messages:
                if found := _ID.match(message):
                    yield int(found[1])

    async def _ask(self, request: str, *headers: str, body: str = "") -> bytes:
        lines = (f"{request} HTTP/1.1", f"Host: {LOOPBACK}", f"Authorization: Bearer {self._token}", *headers, "", body)
        self._writer.write("\r\n".join(lines).encode())
        head = await self._reader.readuntil(b"\r\n\r\n")
        if not head.startswith(b"HTTP/1.1 20"):
            raise Refused(f"{request}: {head.splitlines()[0].decode()}")
        return head


@asynccontextmanager
async def connect(port: int, token: str) -> AsyncIterator[Connection]:
    reader, writer = await asyncio.open_connection(LOOPBACK, port)
    try:
        yield Connection(reader, writer, token)
    finally:
        writer.close()
