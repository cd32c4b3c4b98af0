"""Build a release and ask it for lists, from Python. `seealso build` and `seealso recommend` call the same code."""

from seealso.errors import UserError
from seealso.library.building import BuildResult, build
from seealso.library.recommending import Recommendation, Recommender, open_release

__all__ = ["BuildResult", "Recommendation", "Recommender", "UserError", "build", "open_release"]
