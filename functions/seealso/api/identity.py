"""The identity function: consent, history and erasure."""

from typing import Any

from seealso.api.call import Call
from seealso.api.fields import RefusalError
from seealso.api.function import Function
from seealso.api.history import full_history, site_history
from seealso.events.store import ErasedError
from seealso.identity.credentials import CLEARED_COOKIE, Reader
from seealso.identity.seals import new_reader


def consent(call: Call) -> dict[str, Any]:
    """Give a reader an identifier, as nothing else does. Nothing is stored until it comes back with a view."""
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
    return {"token": call.renew(token)} if token and call.service.store.profiles.in_use(token.id, call.now) else None


def erase_reader(call: Call) -> None:
    """Erase the readers that the call names. No other origin can send a DELETE, as no preflight is answered."""
    readers = _named_readers(call)
    if not readers and not call.reader:  # Asking for the reader refuses an identifier that is not valid.
        return
    for reader in {reader.id for reader in readers}:
        call.service.store.erase(reader, call.now)
    call.reply_cookie = CLEARED_COOKIE


def _erase_lapsed(call: Call) -> None:
    """Erase the readers whose cookie or token has expired, unless they are still reading on another site."""
    for reader in _named_readers(call):
        if reader.expired and not call.service.store.profiles.in_use(reader.id, call.now):
            call.service.store.erase(reader.id, call.now)


def _named_readers(call: Call) -> list[Reader]:
    """The cookie's reader and the token's. A browser that blocked the cookie and later took one holds two."""
    cookie, token = call.cookie_reader, call.token_reader
    if cookie and token and cookie.id == token.id:
        return [token if cookie.expired else cookie]
    return [reader for reader in (token, cookie) if reader]


def _is_erased(call: Call, reader: Reader) -> bool:
    try:
        call.service.store.profiles.read(reader.id, call.now)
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
