from companion.jobs import Background


class Pacer:
    add = staticmethod(Background)
