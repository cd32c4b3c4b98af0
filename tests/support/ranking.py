"""Small lists, in which a letter stands for a paper."""

from seealso.release.neighbourhood import Neighbour, Neighbourhood


def key(letter):
    return (letter.encode() * 8).hex()


def letters(keys):
    return "".join(bytes.fromhex(found)[:1].decode() for found in keys)


def neighbourhoods(lists, fields=None, strong=99, reasons=None):
    """`fields` and `reasons` are by letter. A list gives all its neighbours one reason."""
    fields, reasons = fields or {}, reasons or {}
    return {
        key(name): Neighbourhood(
            [
                Neighbour(other.encode() * 8, score, fields.get(other, 0), reasons.get(name, 0), 0)
                for other, score in scores.items()
            ],
            strong,
            fields.get(name, 0),
            name,
            [],
        )
        for name, scores in lists.items()
    }
