"""A paper's neighbourhood: its scored list, as the private tables store it."""

import struct
from dataclasses import dataclass
from typing import NamedTuple

# Why a neighbour is listed, by the code that is stored. Append only.
REASONS = ("similar", "phrases", "authors", "cites", "cited", "cocited", "references", "coread", "translation")
MOST_PHRASES = 16

HEADER = struct.Struct("<HHB")  # Neighbours, how many of them are strong, the paper's field.
NEIGHBOUR = struct.Struct("<8sfBBH")


class Neighbour(NamedTuple):
    key: bytes
    score: float
    field: int  # 0 is unknown.
    reason: int
    phrases: int  # Bit n is set if the neighbour has the paper's nth phrase.


@dataclass(frozen=True, slots=True)
class Neighbourhood:
    neighbours: list[Neighbour]  # The strong ones, then the rest, each best first.
    strong: int  # Those before this position are related enough to show.
    field: int
    title: str  # The paper's own, for a reason that names an earlier view.
    phrases: list[str]


def pack_neighbourhood(neighbours: bytes, strong: int, field: int, title: str, phrases: list[str]) -> bytes:
    lines = "\n".join([title.replace("\n", " "), *phrases])
    return HEADER.pack(len(neighbours) // NEIGHBOUR.size, strong, field) + neighbours + lines.encode()


def unpack_neighbourhood(data: bytes) -> Neighbourhood:
    count, strong, field = HEADER.unpack_from(data)
    end = HEADER.size + count * NEIGHBOUR.size
    neighbours = list(map(Neighbour._make, NEIGHBOUR.iter_unpack(data[HEADER.size : end])))
    title, *phrases = data[end:].decode().split("\n")
    return Neighbourhood(neighbours, strong, field, title, phrases)


def reason_of(code: int, shared: int, phrases: list[str]) -> list[str]:
    """A card's reason: its name, then any words that go with it."""
    if REASONS[code] != "phrases":
        return [REASONS[code]]
    first = phrases[(shared & -shared).bit_length() - 1]
    said = set(first.split())
    while shared := shared & (shared - 1):
        second = phrases[(shared & -shared).bit_length() - 1]
        if said.isdisjoint(second.split()):
            return ["phrases", first, second]
    return ["phrases", first]
