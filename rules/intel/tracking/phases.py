"""Which phase of a turn a skill belongs to."""

from rules.intel.box import Character, Skill

# By `Usage.moment`. A box has only some of these phases.
PHASES = {
    "draw": ("draw",),
    "play_phase": ("play", "play_again"),
    **dict.fromkeys(("play", "play_or_rescue"), ("play",)),
    **dict.fromkeys(("announce", "send", "sending", "holding"), ("send",)),
    **dict.fromkeys(("travelling", "arrival", "acceptance"), ("send",)),
    **dict.fromkeys(("contest", "contest_or_rescue"), ("contest",)),
    "contest_or_play": ("play", "contest"),
    "receipt": ("receive",),
    "turn_end": ("end",),
}
# Anyone may act while intel travels, and in the rest only the current player unless a skill says otherwise.
OPEN_TO_ALL = ("holding", "travelling", "arrival", "acceptance", "contest", "contest_or_rescue", "receipt")


def skills_in(phase: str, shown: Character | None, *, is_current: bool) -> list[Skill]:
    """Those of a character that is face up, and so can no longer pay by turning up."""

    def fits(skill: Skill) -> bool:
        turn = skill.usage.turn or ("any" if skill.usage.moment in OPEN_TO_ALL else "own")
        is_theirs = turn in ("any", "own" if is_current else "others")
        return is_theirs and phase in PHASES.get(skill.usage.moment or "", ())

    return [each for each in shown.skills if fits(each) and "turn_up" not in each.costs] if shown else []
