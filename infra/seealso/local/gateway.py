"""A stand-in for the HTTP API: the template's routes, leading to the real handlers."""

import re
import threading
from base64 import b64decode, b64encode
from importlib import import_module
from typing import Any

from werkzeug import Request, Response

from seealso.api.function import ORIGIN_HEADER, Function
from seealso.api.service import Service
from seealso.deploy.template import load_template

# Powertools keeps the current event in a class attribute, as a Lambda instance serves one call at a time.
_ONE_CALL = threading.Lock()


class Gateway:
    def __init__(self, service: Service) -> None:
        self._secret = service.settings.origin_secret
        self._routes: list[tuple[str, re.Pattern[str], Function]] = []
        for resource in load_template()["Resources"].values():
            if resource["Type"] != "AWS::Serverless::Function":
                continue
            module, _, name = resource["Properties"]["Handler"].rpartition(".")
            function = Function(getattr(import_module(module), name).routes, service)
            for event in resource["Properties"]["Events"].values():
                path = re.compile(event["Properties"]["Path"].replace("{proxy+}", ".+"))
                self._routes.append((event["Properties"]["Method"].upper(), path, function))

    def answer(self, request: Request) -> Response:
        for method, path, function in self._routes:
            if method == request.method and path.fullmatch(request.path):
                event = lambda_event(request, self._secret)
                with _ONE_CALL:
                    return _response(function(event, None))
        return Response('{"message":"Not Found"}', 404, mimetype="application/json")


def lambda_event(request: Request, origin_secret: str) -> dict[str, Any]:
    """Turn a request into an event of payload format 2.0, with the header that CloudFront adds."""
    headers = {name.lower(): value for name, value in request.headers}
    cookies = headers.pop("cookie", None)
    event: dict[str, Any] = {
        "version": "2.0",
        "rawPath": request.path,
        "rawQueryString": request.query_string.decode("latin-1"),
        "headers": headers | {ORIGIN_HEADER: origin_secret},
        "requestContext": {"stage": "$default", "http": {"method": request.method, "path": request.path}},
        "isBase64Encoded": False,
    }
    if cookies:
        event["cookies"] = cookies.split("; ")
    if request.args:
        event["queryStringParameters"] = {name: ",".join(values) for name, values in request.args.lists()}
    if body := request.get_data():
        binary = not request.mimetype.startswith(("text/", "application/json"))
        event |= {"body": (b64encode(body) if binary else body).decode(errors="replace"), "isBase64Encoded": binary}
    return event


def _response(reply: dict[str, Any]) -> Response:
    headers = [*reply["headers"].items(), *(("Set-Cookie", cookie) for cookie in reply["cookies"])]
    body = b64decode(reply["body"]) if reply["isBase64Encoded"] else reply["body"]
    return Response(body, reply["statusCode"], headers)
