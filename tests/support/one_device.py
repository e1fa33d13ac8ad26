"""The ordinary server standing in for a table on one device."""


def one_device(local, monkeypatch, **settings):
    """The table's only screen: a phone that is the host and has no seat."""
    monkeypatch.setattr(type(local.addresses), "one_device", True)
    return local.host(**{"size": (360, 640), **settings})
