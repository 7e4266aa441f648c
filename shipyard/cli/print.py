"""`shipyard print`."""


def run() -> None:
    raise NotImplementedError
