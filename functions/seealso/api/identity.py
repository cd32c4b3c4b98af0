"""The identity function: consent, history and erasure."""

from typing import Any

from seealso.api.call import Call
from seealso.api.fields import RefusalError
from seealso.api.function import Function
from seealso.api.history import full_history, site_history
from seealso.events.erasure import erase
from seealso.events.profiles import ErasedError
from seealso.identity.credentials import CLEARED_COOKIE, Reader
from seealso.identity.seals import new_reader


def consent(call: Call) -> dict[str, Any]:
    """The only place where an identifier is made. Nothing is stored until it comes back with a view."""
    call.admit_host_page()
    if not call.may_personalise:
        raise RefusalError(403, "Personal lists are off for this site, or under Global Privacy Control.")
    _erase_lapsed(call)  # The new cookie and token will replace the only ones that can erase these.
    known = (reader for reader in _named_readers(call) if not _is_erased(call, reader))
    return {"token": call.renew(next(known, None) or Reader(new_reader()))}


def erase_from_host(call: Call) -> dict[str, Any] | None:
    call.admit_host_page()
    if not call.fields.flag("lapsed", False):
        erase_reader(call)
        return None
    # The widget asks this before it forgets a token that was refused.
    _erase_lapsed(call)
    token = call.token_reader if call.may_personalise else None
    return {"token": call.renew(token)} if token and call.service.profiles.in_use(token.id, call.now) else None


def erase_reader(call: Call) -> None:
    """As a DELETE it needs a preflight, which is never answered, so no other origin can send it."""
    readers = _named_readers(call)
    if not readers and not call.reader:  # Asking for the reader refuses an identifier that is not valid.
        return
    for reader in {reader.id for reader in readers}:
        erase(call.service.table, reader, call.now)
    call.reply_cookie = CLEARED_COOKIE


def _erase_lapsed(call: Call) -> None:
    """A token can expire while its identifier is in use on another site. That one has not lapsed."""
    for reader in _named_readers(call):
        if reader.expired and not call.service.profiles.in_use(reader.id, call.now):
            erase(call.service.table, reader.id, call.now)


def _named_readers(call: Call) -> list[Reader]:
    """A browser that blocked the cookie and later took one can hold two identifiers."""
    cookie, token = call.cookie_reader, call.token_reader
    if cookie and token and cookie.id == token.id:
        return [token if cookie.expired else cookie]
    return [reader for reader in (token, cookie) if reader]


def _is_erased(call: Call, reader: Reader) -> bool:
    try:
        call.service.profiles.read(reader.id, call.now)
    except ErasedError:
        return True
    return False


handler = Function(
    {
        ("POST", "/api/consent"): consent,
        ("POST", "/api/erase"): erase_from_host,
        ("POST", "/api/history"): site_history,
        ("GET", "/api/history"): full_history,
        ("DELETE", "/api/history"): erase_reader,
    }
)
