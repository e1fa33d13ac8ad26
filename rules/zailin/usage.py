"""Whether a play is allowed: in whose turn, in which window, and at whom."""

from collections.abc import Iterator

from rules.core.model import Argument, Note, Refusal, SeatId, Source, note
from rules.intel.box import Box, Intel, Skill, count, kinds_among
from rules.intel.play import BLACK_CARD, Play, card_of, entry_for, play_name, printed_usage
from rules.intel.referee.triggers import skills_now
from rules.intel.state import State
from rules.zailin import windows

REDIRECTABLE = ("probe", "lock", "divert", "danger", "open_letter")
DOSSIER_NEEDS, DOSSIER_DRAWS_MORE = 5, 8
TIMING_ENTRIES = {"intercept": "intercept-timing", "swap": "swap-timing", "lock": "lock-timing"}


def known_skills(state: State, seat: SeatId) -> tuple[Skill, ...]:
    """Those that the table can see, or that the asker of a what-if has named."""
    return skills_now(state, seat, state.known_character(state.player(seat)))


def turns_over(skill: Skill) -> bool:
    return "turn_up" in skill.costs or "turn_down" in skill.costs


def to_borrow(state: State, seat: SeatId) -> list[Skill]:
    """Anyone's word is taken for a character that isn't known."""
    known = state.known_character(state.player(seat))
    skills = (skill for each in ([known] if known else state.box.characters) for skill in each.skills)
    return [each for each in skills if not turns_over(each) and each.handler != "borrow_skill"]


def true_on_table(state: State) -> int:
    return sum(count(player.intel, "true") for player in state.living)


def implied_target(state: State, play: Play) -> SeatId | None:
    """The seat that a play is about without naming it."""
    moment = printed_usage(state.box, play).moment
    if moment == "announce":
        return state.turn
    is_aimed = play.card == "lure" or printed_usage(state.box, play).target_has
    return state.flight.at if state.flight and is_aimed and moment == "acceptance" else None


def effect_of(box: Box, play: Play) -> str | None:
    """A card's id, or a skill's handler."""
    return card_of(box, play) or (box.skill(play.skill).handler if play.skill else None)


def burnt_seat(box: Box, play: Play) -> SeatId | None:
    effect = effect_of(box, play)
    return play.by if effect == "burn_own" else play.target if effect in ("burn", "burn_any") else None


def burnable(state: State, play: Play) -> list[Intel]:
    """The kinds of intel that the play could burn, plain ones first."""
    seat, colour = burnt_seat(state.box, play), "any" if effect_of(state.box, play) == "burn_any" else "black"
    held = state.player(seat).intel if seat else ()
    return [kind for kind in kinds_among(held, colour) if play.option in (None, kind)]


def refusal(
    state: State, play: Play, code: str, entry: str | None = None, source: Source = "rules", **more: Argument
) -> Refusal:
    box = state.box
    args = {"who": play.by, "whom": play.target or play.by, "name": play_name(box, play), **more}
    return Refusal(code, source, entry or entry_for(box, play), **args)


def _freeing_skill(state: State, play: Play) -> Skill | None:
    return next((each for each in known_skills(state, play.by) if play.card in each.changes), None)


def _turn_faults(state: State, play: Play) -> Iterator[Refusal]:
    turn = printed_usage(state.box, play).turn
    if turn == "own" and play.by != state.turn and not _freeing_skill(state, play):
        yield refusal(state, play, "fs.own_turn_only")
    if turn == "others" and play.by == state.turn:
        entry = "sender-intercept" if play.card == "intercept" else None
        yield refusal(state, play, "fs.others_turn_only", entry)


def _answer_faults(state: State, play: Play) -> Iterator[Refusal]:
    if not state.stack:
        yield refusal(state, play, "fs.no_card_to_counter")
        return
    top = state.stack[-1]
    if play.aim not in (None, len(state.stack) - 1):
        yield refusal(state, play, "zl.newest_only", "counter-aim")
    if play.card == "counter" and top.skill:
        yield refusal(state, play, "fs.no_countering_skills", "counter-skill")
    if play.card == "discord" and top.card not in REDIRECTABLE:
        yield refusal(state, play, "zl.not_redirectable", "discord-cards", aimed=play_name(state.box, top))


def _intel_faults(state: State, play: Play, moment: str) -> Iterator[Refusal]:
    flight, entry = state.flight, TIMING_ENTRIES.get(play.card or "")
    if flight is None:
        is_late = windows.window(state) == "after"
        yield refusal(state, play, *(("zl.too_late", "too-late") if is_late else ("fs.no_intel_travelling",)))
        return
    if moment == "acceptance":
        if not flight.accepted:
            yield refusal(state, play, "zl.awaits_acceptance", entry, whom=flight.at)
        if flight.at == play.by and not printed_usage(state.box, play).by_accepter:
            yield refusal(state, play, "zl.own_acceptance", "window-acceptance")
        if play.card == "lure" and flight.at == flight.sender:
            yield refusal(state, play, "zl.lure_sender", "lure-sender", whom=flight.at)
    elif moment == "arrival":
        if play.card == "swap" and flight.method == "text":
            yield refusal(state, play, "zl.swap_text", entry)
        if play.card == "swap" and flight.at != flight.sender:
            yield refusal(state, play, "zl.not_back", entry, whom=flight.sender)
        if play.card != "swap" and flight.at != play.by:
            yield refusal(state, play, "fs.not_holding")
        if flight.accepted:
            yield refusal(state, play, "zl.already_accepted", "window-arrival", whom=flight.at)
    # 亮剑 turns the intel up, so it too needs it face down.
    if flight.face_up and (moment == "travelling" or (moment == "arrival" and play.skill)):
        yield refusal(state, play, "zl.face_up")


def _window_faults(state: State, play: Play) -> Iterator[Refusal]:
    moment, now = printed_usage(state.box, play).moment, windows.window(state)
    if moment in ("play", "before_acceptance") and now == "after":
        yield refusal(state, play, "zl.no_second_play", "turn")
    elif moment in ("play", "draw") and now != "play":
        yield refusal(state, play, "zl.play_is_over", "windows")
    elif moment == "before_acceptance" and state.flight and state.flight.accepted:
        yield refusal(state, play, "zl.already_accepted", "lock-timing", whom=state.flight.at)
    elif moment == "announce" and (state.flight or state.sends >= state.may_send):
        yield refusal(state, play, "zl.already_sent", "window-announce", whom=state.turn)
    elif moment == "announce" and state.stack and now != "announce":
        yield refusal(state, play, "zl.not_announced", "window-announce", whom=state.turn)
    elif moment == "answer":
        yield from _answer_faults(state, play)
    elif moment in ("arrival", "acceptance", "travelling"):
        yield from _intel_faults(state, play, moment)


def _skill_faults(state: State, play: Play, skill: Skill) -> Iterator[Refusal]:
    used = {each.skill for each in state.stack if each.by == play.by}
    if skill.id in used:
        yield refusal(state, play, "zl.skill_once", "skill-once")
    if skill.not_with and skill.not_with in used:
        yield refusal(state, play, "zl.not_with", other=state.box.skill(skill.not_with).name)
    before_drawing = [printed_usage(state.box, each.play).moment == "draw" for each in state.resolved]
    if "nothing_played" in skill.needs and state.last_actor and not (before_drawing and all(before_drawing)):
        yield refusal(state, play, "zl.first_thing")
    if "hidden_identity" in skill.needs and state.player(play.by).revealed:
        yield refusal(state, play, "zl.identity_spent")


def timing_faults(state: State, play: Play) -> Iterator[Refusal]:
    """The most telling one first."""
    if state.stack and state.stack[-1].by == play.by:
        yield refusal(state, play, "zl.own_response", "own-response")
    yield from _turn_faults(state, play)
    if state.flight and state.flight.taken:
        yield refusal(state, play, "zl.taken_outright", "too-late", whom=state.flight.at)
    yield from _window_faults(state, play)
    if play.skill:
        yield from _skill_faults(state, play, state.box.skill(play.skill))
    if play.card == "dossier" and (held := true_on_table(state)) < DOSSIER_NEEDS:
        yield refusal(state, play, "zl.dossier_short", "dossier-count", count=held)
    if windows.is_closed(state):
        yield refusal(state, play, "zl.window_spent", "one-stack", "reading")


def target_faults(state: State, play: Play) -> Iterator[Refusal]:
    if play.target is None:
        return
    target, implied = state.player(play.target), implied_target(state, play)
    if not target.alive:
        yield refusal(state, play, "fs.target_not_alive", "death")
    if implied and play.target != implied:
        yield refusal(state, play, "zl.only_at", whom=implied)
    if printed_usage(state.box, play).target == "another" and play.target == play.by:
        yield refusal(state, play, "fs.not_at_self")
    for skill in known_skills(state, play.target):
        if (play.skill or play.card) in skill.shields_from:
            yield refusal(state, play, "zl.shielded", target.character, skill=skill.name)
    is_borrowing = effect_of(state.box, play) == "borrow_skill" and play.option
    if is_borrowing and all(each.id != play.option for each in to_borrow(state, play.target)):
        yield refusal(state, play, "zl.cannot_borrow")
    if play.card == "burn" and not count(target.intel, "black"):
        yield refusal(state, play, "fs.target_lacks_black", "burn-target")
    if printed_usage(state.box, play).target_has == "intel" and not target.intel:
        yield refusal(state, play, "fs.target_lacks_intel")
    if play.card == "discord" and state.stack and state.stack[-1].card in REDIRECTABLE:
        aimed = state.stack[-1]
        if play.target in (aimed.by, aimed.target):
            code = "zl.discord_player" if play.target == aimed.by else "zl.discord_same"
            yield refusal(state, play, code, "discord-target")
        yield from target_faults(state, aimed.but(target=play.target))


def allowances(state: State, play: Play) -> list[Note]:
    box, name = state.box, play_name(state.box, play)
    notes, character = [], state.player(play.by).character
    if play.by != state.turn and (skill := _freeing_skill(state, play)):
        notes.append(note("fs.golden", "rules", character, skill=skill.name, name=name))
    if play.stand_in:
        notes.append(_stand_in(state, play, play.stand_in))
    if play.by == windows.cause(state):
        notes.append(note("zl.in_own_window", "reading", "windows", who=play.by, name=name))
    elif state.stack and printed_usage(box, play).moment not in (None, "any", "answer", "travelling"):
        notes.append(note("zl.on_top", "reading", "response", name=name))
    return notes


def _stand_in(state: State, play: Play, real: str) -> Note:
    name, real_name = play_name(state.box, play), state.box.card_names.get(real, BLACK_CARD)
    player = state.player(play.by)
    for skill in known_skills(state, play.by):
        if any((each.real, each.card) == (real, play.card) for each in skill.stands_in):
            if not count(player.intel, "true"):
                raise refusal(state, play, "zl.no_true_intel", player.character, skill=skill.name)
            args = {"skill": skill.name, "real": real_name, "name": name}
            return note("zl.stand_in", "rules", player.character, who=play.by, **args)
    raise refusal(state, play, "fs.no_stand_in", real=real_name)
