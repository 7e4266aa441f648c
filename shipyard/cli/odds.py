"""`shipyard odds`."""


def run() -> None:
    raise NotImplementedError
