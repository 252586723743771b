"""The last line of defence against input that is slow in a way that no other limit foresees."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from reprolint.support.errors import LimitError


class _Overdue(BaseException):
    """No Exception, so that the work cannot take it for a fault of one file and go on."""


def _interrupt(*_: object) -> None:
    raise _Overdue


@contextmanager
def time_limit(seconds: float) -> Iterator[None]:
    """Raises LimitError after so much processor time, which a busy machine does not lengthen. 0 is no limit.

    The clock of an enclosing limit stands still meanwhile. Windows has no such timer, nor has any thread but the first.
    """
    if not hasattr(signal, "setitimer") or threading.current_thread() is not threading.main_thread():
        yield
        return
    usual = signal.signal(signal.SIGVTALRM, _interrupt)
    enclosing = signal.setitimer(signal.ITIMER_VIRTUAL, seconds, 1)
    try:
        yield
    except _Overdue:
        raise LimitError(f"takes longer than the limit of {seconds:.0f} seconds") from None
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, *enclosing)
        signal.signal(signal.SIGVTALRM, signal.SIG_DFL if usual is None else usual)
