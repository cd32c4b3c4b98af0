"""A repository on loopback that speaks OAI-PMH, serves pages, and commits whatever faults a test gives it."""

import json
import threading
from dataclasses import dataclass, field
from datetime import UTC, datetime
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit
from xml.sax.saxutils import escape

DC = (
    '<oai_dc:dc xmlns:oai_dc="http://www.openarchives.org/OAI/2.0/oai_dc/" '
    'xmlns:dc="http://purl.org/dc/elements/1.1/">{}</oai_dc:dc>'
)


def dublin_core(**fields):
    listed = {name: values if isinstance(values, list) else [values] for name, values in fields.items()}
    return DC.format("".join(f"<dc:{name}>{escape(v)}</dc:{name}>" for name, values in listed.items() for v in values))


def envelope(body):
    return (
        '<?xml version="1.0" encoding="UTF-8"?><OAI-PMH xmlns="http://www.openarchives.org/OAI/2.0/">'
        f"<responseDate>{now()}</responseDate>{body}</OAI-PMH>"
    )


def oai_error(code):
    return envelope(f'<error code="{code}">No.</error>')


def now():
    return f"{datetime.now(UTC):%Y-%m-%dT%H:%M:%SZ}"


@dataclass
class Deposit:
    id: str
    metadata: dict  # XML by prefix.
    stamp: str = "2020-01-01T00:00:00Z"
    sets: tuple = ()
    deleted: bool = False

    def header(self):
        sets = "".join(f"<setSpec>{name}</setSpec>" for name in self.sets)
        status = ' status="deleted"' if self.deleted else ""
        return f"<header{status}><identifier>{self.id}</identifier><datestamp>{self.stamp}</datestamp>{sets}</header>"

    def record(self, prefix="oai_dc"):
        metadata = "" if self.deleted else f"<metadata>{self.metadata[prefix]}</metadata>"
        return f"<record>{self.header()}{metadata}</record>"


@dataclass
class Repository:
    """`fault(query)` may return (status, headers, body) in place of the right reply; so may a value of `pages`."""

    deposits: dict = field(default_factory=dict)
    pages: dict = field(default_factory=dict)
    requests: list = field(default_factory=list)  # Path and query.
    agents: set = field(default_factory=set)
    fault: object = None
    endpoint: str = "/oai/request"
    prefixes: tuple = ("oai_dc",)
    page_size: int = 10
    seconds: bool = True
    sizes: bool = True
    error_status: int = 200
    unlisted_sets: dict = field(default_factory=dict)  # Ids by set. Like EPrints' `driver`, they are in no header.
    last_token: object = None  # Given the last page's place, the token to end with.

    def __enter__(self):
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.repository = self
        self._server.handle_error = lambda *_: None  # Clients are killed on purpose.
        self.home = f"http://127.0.0.1:{self._server.server_port}"
        self.url = self.home + self.endpoint
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()

    def add(self, number, stamp=None, sets=(), **fields):
        fields = {"title": f"Study number {number}", "identifier": f"{self.home}/item/{number}", **fields}
        scattered = f"20{10 + number * 7 % 10}-{1 + number * 5 % 12:02}-{1 + number % 28:02}T{number % 24:02}:00:00Z"
        self.deposits[number] = Deposit(
            f"oai:test:{number}", {"oai_dc": dublin_core(**fields)}, stamp or scattered, sets
        )

    def fill(self, count, **fields):
        for number in range(count):
            self.add(number, **fields)

    def live_ids(self):
        return sorted(deposit.id for deposit in self.deposits.values() if not deposit.deleted)

    def asked(self, verb):
        return [query for _, query in self.requests if query.get("verb") == verb]

    def reply(self, path, query):
        self.requests.append((path, query))
        if path != self.endpoint:
            page = self.pages.get(path, (404, {}, "<html>Not found</html>"))
            page = page(query) if callable(page) else page
            return page if isinstance(page, tuple) else (200, {}, page)
        if faulty := self.fault and self.fault(query):
            return faulty
        body = self.answer(query)
        return (self.error_status if "<error" in body else 200), {}, body

    def answer(self, query):
        verb = query.get("verb")
        if verb == "Identify":
            granularity = "YYYY-MM-DDThh:mm:ssZ" if self.seconds else "YYYY-MM-DD"
            return envelope(f"<Identify><granularity>{granularity}</granularity></Identify>")
        if verb == "ListMetadataFormats":
            formats = (f"<metadataFormat><metadataPrefix>{p}</metadataPrefix></metadataFormat>" for p in self.prefixes)
            return envelope(f"<{verb}>{''.join(formats)}</{verb}>")
        if verb == "ListSets":
            sets = "".join(f"<set><setSpec>{name}</setSpec></set>" for name in self.unlisted_sets)
            return envelope(f"<{verb}>{sets}</{verb}>")
        if verb == "GetRecord":
            found = [d.record(query["metadataPrefix"]) for d in self.deposits.values() if d.id == query["identifier"]]
            return envelope(f"<{verb}>{found[0]}</{verb}>") if found else oai_error("idDoesNotExist")
        return self._list(verb, json.loads(query["resumptionToken"]) if "resumptionToken" in query else query)

    def _list(self, verb, place):
        start, end, offset = place.get("from", ""), place.get("until", "9999"), place.get("offset", 0)
        if ("T" in start + end and not self.seconds) or (start and "until" in place and len(start) != len(end)):
            return oai_error("badArgument")
        listed = [
            deposit
            for deposit in self.deposits.values()
            if start <= deposit.stamp and deposit.stamp[: len(end)] <= end
            if place.get("set") in (None, *deposit.sets) or deposit.id in self.unlisted_sets.get(place["set"], ())
        ]
        page = listed[offset : offset + self.page_size]
        if not page:
            return oai_error("noRecordsMatch")
        token = {**place, "offset": offset + len(page)}
        if token["offset"] >= len(listed):
            token = self.last_token and self.last_token({**place, "offset": offset})
        body = "".join(d.record(place["metadataPrefix"]) if verb == "ListRecords" else d.header() for d in page)
        size = f' completeListSize="{len(listed)}"' if self.sizes else ""
        ending = f"<resumptionToken{size}>{escape(json.dumps(token)) if token else ''}</resumptionToken>"
        return envelope(f"<{verb}>{body}{ending}</{verb}>")


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        address = urlsplit(self.path)
        self.server.repository.agents.add(self.headers["User-Agent"])
        status, headers, body = self.server.repository.reply(address.path, dict(parse_qsl(address.query)))
        content = body if isinstance(body, bytes) else body.encode()
        self.send_response(status)
        for name, value in {"Content-Length": str(len(content)), **headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(content)
        self.close_connection = "Content-Length" in headers

    def log_message(self, *_):
        pass
