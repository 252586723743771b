"""A request to end is handled as Ctrl-C is, so that whatever has begun is undone or finished."""

import signal
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import NoReturn

_ENDINGS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP", "SIGBREAK") if hasattr(signal, name)]


class Terminated(KeyboardInterrupt):
    def __init__(self, number: int) -> None:
        self.status = 128 + number


def endings_as_interrupts() -> AbstractContextManager[None]:
    def interrupt(number: int, _: object) -> NoReturn:
        raise Terminated(number)

    return _handled(_ENDINGS, interrupt)


@contextmanager
def uninterrupted() -> Iterator[None]:
    """Ctrl-C or a request to end takes effect after the block."""
    received: list[int] = []
    try:
        with _handled([signal.SIGINT, *_ENDINGS], lambda number, _: received.append(number)):
            yield
    finally:
        if received:
            signal.raise_signal(received[0])


@contextmanager
def _handled(numbers: Iterable[int], handler: Callable[[int, object], None] | signal.Handlers) -> Iterator[None]:
    """A signal that is ignored, as under `nohup`, stays so. Only the main thread gets any."""
    is_main = threading.current_thread() is threading.main_thread()
    heeded = [number for number in numbers if is_main and signal.getsignal(number) not in (signal.SIG_IGN, None)]
    usual = {number: signal.signal(number, handler) for number in heeded}
    try:
        yield
    finally:
        for number, earlier in usual.items():
            signal.signal(number, earlier)
