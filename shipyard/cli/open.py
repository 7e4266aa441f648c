"""`shipyard open`."""


def run() -> None:
    raise NotImplementedError
