"""`shipyard fill`."""


def run() -> None:
    raise NotImplementedError
