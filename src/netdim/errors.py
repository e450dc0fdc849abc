"""The two ways in which a call can be the caller's mistake."""


class NetdimError(ValueError):
    """A mistake that the user can put right. The message names the cause and the cure."""


class InputError(NetdimError):
    """A file, graph or table cannot be used."""


class SettingError(NetdimError):
    """A setting is out of range, or settings contradict each other."""


def require(condition: object, message: str) -> None:
    """Refuse a setting unless `condition` holds. State what must hold, so that NaN is refused too."""
    if not condition:
        raise SettingError(message)
