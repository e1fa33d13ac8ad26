from rules.nim import Box

from companion import seeding


def printed_box():
    return Box.model_validate(seeding.box_data("nim"))
