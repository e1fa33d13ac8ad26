"""Cases: a moment at a table and what happens next, written in the game's own words."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, TypeVar

from companion.games.fengsheng.judge import case_format as written
from companion.games.fengsheng.judge.case_format import InvalidCase
from companion.packs.names import folded, quoted
from companion.text import Text, catalogue
from rules.core.model import Note, SeatId
from rules.fengsheng import ask
from rules.fengsheng.model import commands as c
from rules.fengsheng.model.box import METHODS, Box, CardId, Character
from rules.fengsheng.model.state import Play, State
from rules.fengsheng.referee import stack, usage
from rules.intel.box import DECISIVE, IDENTITIES, INTEL, Intel, count
from rules.intel.ledger import MAX_INTEL
from rules.intel.state import Exit, Player

T = TypeVar("T")
Term = TypeVar("Term", bound=str)
BLACK_CARD = ("black", "黑", *usage.BLACK_CARD)
BARE_STEPS: dict[str, c.AskStep] = {"resolve": c.Resolve(), "pass": c.Decline(), "end_turn": c.EndTurn()}


def _find(word: str, choices: Iterable[tuple[T, Iterable[str]]]) -> T | None:
    wanted = folded(word)
    return next((thing for thing, names in choices if wanted in map(folded, names)), None)


def _term(word: str, kind: str, ids: tuple[Term, ...]) -> Term:
    choices = [(each, (each, *catalogue()[f"term.{each}"])) for each in ids]
    if found := _find(word, choices):
        return found
    known = ", ".join(names[0 if kind == "colour" else 1] for _, names in choices)
    raise InvalidCase(f"unknown_{kind}", name=quoted(word), known=known)


def _character(box: Box, word: str) -> Character:
    if found := _find(word, ((each, (each.id, *each.name, *each.aliases)) for each in box.characters)):
        return found
    raise InvalidCase("unknown_character", name=quoted(word))


def _player(box: Box, seat: written.CaseSeat) -> Player:
    character = _character(box, seat.character) if seat.character else None
    held: dict[Intel, int] = {"red": seat.red, "blue": seat.blue, "black": seat.black}
    if sum(held.values()) > MAX_INTEL:
        raise InvalidCase("too_much_intel", name=quoted(seat.name), limit=MAX_INTEL)
    dead = seat.black >= DECISIVE
    return Player(
        seat=seat.name,
        status="dead" if dead else "alive",
        intel=tuple(colour for colour, copies in held.items() for _ in range(copies)),
        identity=_term(seat.identity, "identity", IDENTITIES) if seat.identity else None,
        revealed=dead,
        character=character.id if character else None,
        face_up=character is not None and (dead or not character.face_down),
    )


def _scene(case: written.Case, box: Box) -> State:
    names = [seat.name for seat in case.seats]
    if repeated := [name for name in names if names.count(name) > 1]:
        raise InvalidCase("same_name", name=quoted(repeated[0]))
    players = tuple(_player(box, seat) for seat in case.seats)
    exits = tuple(
        Exit(seat=each.seat, cause="earlier", true_intel=count(each.intel, "true"))
        for each in players
        if not each.alive
    )
    scene = ask.blank_scene(box, names).but(players=players, exits=exits, every_trigger=True)
    if not scene.living:
        raise InvalidCase("all_dead")
    return scene.but(turn=scene.living_from(_seat(scene, case.turn or names[0]))[0])


def _seat(scene: State, name: str) -> SeatId:
    if name not in scene.order:
        raise InvalidCase("unknown_seat", name=quoted(name))
    return name


def _card(box: Box, word: str) -> CardId | None:
    return _find(word, ((each.id, (each.id, *each.name)) for each in box.cards))


def _skill(scene: State, by: SeatId, word: str) -> str:
    skills = ((skill, (skill.id, *skill.name)) for each in scene.box.characters for skill in each.skills)
    skill = _find(word, skills)
    if skill is None:
        raise InvalidCase("unknown_card", name=quoted(word))
    if scene.player(by).character is None:
        raise InvalidCase("no_character", skill=quoted(word), name=quoted(by))
    return skill.id


def _play(scene: State, play: written.CasePlay) -> Play:
    by, card = _seat(scene, play.by), _card(scene.box, play.card)
    base = Play(by=by, card=card, target=play.target and _seat(scene, play.target), aim=play.aim)
    if play.used_as is None:
        return base if card else base.but(skill=_skill(scene, by, play.card))
    real = card or ("black" if folded(play.card) in map(folded, BLACK_CARD) else None)
    used_as = _card(scene.box, play.used_as)
    if real is None or used_as is None:
        raise InvalidCase("unknown_card", name=quoted(play.used_as if real else play.card))
    return base.but(card=used_as, stand_in=None if real == used_as else real)


def _step(scene: State, step: written.CaseStep) -> c.AskStep:
    match step:
        case written.PlayStep():
            return c.Declare(plays=(_play(scene, step),))
        case written.TogetherStep():
            return c.Declare(plays=tuple(_play(scene, play) for play in step.plays))
        case written.SendStep():
            return c.Send(method=_term(step.method, "method", METHODS), to=step.to and _seat(scene, step.to))
        case written.AcceptStep():
            return c.Accept(intel=_term(step.colour, "colour", INTEL))
        case written.GainStep():
            intel, by = _term(step.colour, "colour", INTEL), step.giver and _seat(scene, step.giver)
            return c.Place(seat=_seat(scene, step.seat), intel=intel, by=by)
        case written.BareStep():
            return BARE_STEPS[step.do]


def _steps(scene: State, case: written.Case) -> Iterator[c.AskStep]:
    for index, step in enumerate(case.steps):
        try:
            yield _step(scene, step)
        except InvalidCase as error:
            raise InvalidCase(error.fault, f"steps[{index}]", **error.details) from None


def scene_and_steps(case: Mapping[str, Any], box: Box) -> tuple[State, tuple[c.AskStep, ...]]:
    """The case as Ask takes it, with its names as seat ids. Raises `InvalidCase`."""
    checked = written.parsed(case)
    scene = _scene(checked, box)
    return scene, tuple(_steps(scene, checked))


def reasons(ruling: ask.Ruling) -> list[Note]:
    """What happened, and then why a step was refused or else who may act next."""
    last = ruling.refusal or stack.priority_note(ruling.state)
    return [*ruling.notes, *([last] if last else [])]


def summary(ruling: ask.Ruling, text: Text) -> dict[str, Any]:
    """Cards and skills keep their Chinese names in any language: they are the format's own words."""
    state, box = ruling.state, ruling.state.box
    names = {seat: seat for seat in state.order}
    return {
        "refused": ruling.refused,
        "turn": state.turn,
        "priority": stack.priority(state),
        "resolved": [
            [each.play.by, usage.play_name(box, each.play).zh, each.outcome == "done"]
            for each in ruling.resolved
        ],
        "triggers": [[cue.seat, box.skill(cue.skill).name.zh] for cue in ruling.triggers],
        "intel_at": state.flight.at if state.flight else None,
        "dead": [player.seat for player in state.players if not player.alive],
        "winners": [win.seat for win in state.wins],
        "why": [text.note(note, names) for note in reasons(ruling)],
    }


def rule(case: Mapping[str, Any], box: Box, text: Text) -> dict[str, Any]:
    """The ruling that `companion judge --json` prints."""
    return summary(ask.judge(*scene_and_steps(case, box)), text)
