"""A checker's re-run of a paper, recorded so that others can verify it. No audit imports this package."""

from typing import Any

Json = dict[str, Any]
"""An object of a plan, log, report or ledger, as its schema describes it."""
