"""`shipyard arm`."""


def run() -> None:
    raise NotImplementedError
