"""The cookie, which spans all sites, and the token, which a host page keeps for its own."""

from dataclasses import dataclass

from seealso.identity.seals import LIFETIME, Seals

COOKIE = "seealso"
_COOKIE_AUDIENCE = "*"  # No site can have this name.
_COOKIE_RULES = "Path=/api; Secure; HttpOnly; SameSite=None"
CLEARED_COOKIE = f"{COOKIE}=; Max-Age=0; {_COOKIE_RULES}"


@dataclass(frozen=True, slots=True)
class Reader:
    id: str
    # Set when only a token vouches for the reader. A host can read its token, so it opens no other site's views.
    only_site: str | None = None
    expired: bool = False  # An expired cookie or token still shows and erases what is kept, and adds nothing.


class Credentials:
    def __init__(self, key: str) -> None:
        self._seals = Seals(key)

    def cookie(self, reader: str, now: int) -> str:
        """The value of a Set-Cookie header."""
        return f"{COOKIE}={self._seals.seal(reader, _COOKIE_AUDIENCE, now)}; Max-Age={LIFETIME}; {_COOKIE_RULES}"

    def token(self, reader: str, site: str, now: int) -> str:
        return f"{site}.{self._seals.seal(reader, site, now)}"

    def from_cookie(self, value: str, now: int) -> Reader | None:
        opened = self._seals.open(value, _COOKIE_AUDIENCE)
        return Reader(opened[0], None, now >= opened[1]) if opened else None

    def from_token(self, token: str, now: int) -> Reader | None:
        site, _, seal = token.partition(".")
        opened = self._seals.open(seal, site) if site != _COOKIE_AUDIENCE else None
        return Reader(opened[0], site, now >= opened[1]) if opened else None
