"""Rankers that learn from loans alone, for comparison in `seealso evaluate`. No release uses them."""

from seealso.evaluation.baselines.collaborative import fit_cosine, fit_pearson
from seealso.evaluation.baselines.interface import Fit
from seealso.evaluation.baselines.token_exchange import fit_token_exchange

LOAN_RANKERS: dict[str, Fit] = {"cosine": fit_cosine, "pearson": fit_pearson, "token-exchange": fit_token_exchange}

# VTT holds patents on token exchange (US 9,882,790), so it runs only when asked for by name.
DEFAULT_LOAN_RANKERS = ("cosine", "pearson")
