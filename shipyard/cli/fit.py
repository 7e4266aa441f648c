"""`shipyard fit`."""


def run() -> None:
    raise NotImplementedError
