"""`shipyard convert`."""


def run() -> None:
    raise NotImplementedError
