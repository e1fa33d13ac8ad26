"""Cases: a moment at a table and what happens next, written in the game's own words."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import chain, tee
from typing import Any, ClassVar, TypeVar

from companion.games.intel.cases import case_format as written
from companion.games.intel.cases.case_format import InvalidCase
from companion.packs.names import MAX_REMEMBERED, folded, quoted, term_names
from companion.text import Text, in_one_script
from rules.core.game import Command
from rules.core.model import Note, SeatId
from rules.intel import commands as c
from rules.intel.ask.judging import Ruling, judge
from rules.intel.ask.question import Question
from rules.intel.ask.scenes import blank_scene
from rules.intel.box import (
    COLOURS,
    DECISIVE,
    IDENTITIES,
    INTEL,
    Box,
    Character,
    Identity,
    Intel,
    Skill,
    count,
)
from rules.intel.commands import EndTurn
from rules.intel.edition import Edition
from rules.intel.play import BLACK_CARD, Moved, Play, play_name
from rules.intel.referee.legality import priority
from rules.intel.referee.moving import MoveIntel
from rules.intel.state import Exit, Player, State
from rules.intel.tracking.ledger import MAX_INTEL

T = TypeVar("T")
Term = TypeVar("Term", bound=str)
BLACK_NAMES = ("black", "黑", *BLACK_CARD)
BARE_STEPS: dict[str, Command] = {"resolve": c.Resolve(), "pass": c.Decline(), "end_turn": EndTurn()}


def find(word: str, choices: Iterable[tuple[T, Iterable[str]]]) -> T | None:
    """Scripts are converted only if no name matches as it is typed, since the converter is slow to load."""
    wanted, (as_typed, converted) = folded(word), tee(choices)
    for thing, names in as_typed:
        if wanted in map(folded, names):
            return thing
    wanted = in_one_script(wanted[:MAX_REMEMBERED])
    return next(
        (thing for thing, names in converted if wanted in map(in_one_script, map(folded, names))), None
    )


def term(word: str, kind: str, ids: Iterable[Term], names: Mapping[Term, Iterable[str]] = {}) -> Term:
    """`names` are those that a box has in place of the catalogue's."""
    choices: list[tuple[Term, list[str]]] = [
        (each, [each, *(names[each] if each in names else term_names(each))]) for each in ids
    ]
    if found := find(word, choices):
        return found
    known = ", ".join(spellings[0 if kind == "colour" else 1] for _, spellings in choices)
    raise InvalidCase(f"unknown_{kind}", name=quoted(word), known=known)


def seat_named(scene: State, name: str) -> SeatId:
    if name not in scene.order:
        raise InvalidCase("unknown_seat", name=quoted(name))
    return name


def character_named(box: Box, word: str) -> Character:
    if found := find(word, ((each, (each.id, *each.name, *each.aliases)) for each in box.characters)):
        return found
    raise InvalidCase("unknown_character", name=quoted(word))


def _cards(box: Box) -> Iterator[tuple[str, Iterable[str]]]:
    return ((card, (card, *name)) for card, name in box.card_names.items())


def _playable(scene: State, by: SeatId) -> Iterator[tuple[str | Skill, Iterable[str]]]:
    """Two characters may have a skill of the same name."""
    yield from _cards(scene.box)
    own_first = sorted(scene.box.characters, key=lambda each: each.id != scene.player(by).character)
    yield from ((skill, (skill.id, *skill.name)) for each in own_first for skill in each.skills)


def _known(word: str, choices: Iterable[tuple[T, Iterable[str]]]) -> T:
    if found := find(word, choices):
        return found
    raise InvalidCase("unknown_card", name=quoted(word))


def _acting_as(box: Box, play: Play) -> list[tuple[Play, Iterable[str]]]:
    """A skill as each card that it can act as. The play names the card only if there is a choice."""
    cards = {each.card for each in box.skill(play.skill).stands_in} if play.skill else set()
    return [
        (play.but(card=card) if len(cards) > 1 else play, names)
        for card, names in _cards(box)
        if card in cards
    ]


def _play(scene: State, play: written.CasePlay) -> Play:
    box, by = scene.box, seat_named(scene, play.by)
    base = Play(by=by, target=play.target and seat_named(scene, play.target), aim=play.aim)
    by_colour = [] if play.used_as is None else [("black", BLACK_NAMES)]
    played = _known(play.card, chain(by_colour, _playable(scene, by)))
    if isinstance(played, str):
        card = played if play.used_as is None else _known(play.used_as, _cards(box))
        return base.but(card=card, stand_in=None if played == card else played)
    if scene.player(by).character is None:
        raise InvalidCase("no_character", skill=quoted(play.card), name=quoted(by))
    skill = base.but(skill=played.id)
    return skill if play.used_as is None else _chosen(play.used_as, _acting_as(box, skill))


def _chosen(word: str, choices: Iterable[tuple[Play, Iterable[str]]]) -> Play:
    if found := find(word, choices):
        return found
    raise InvalidCase("unknown_choice", name=quoted(word))


def _moved(scene: State, card: written.CaseIntel) -> Moved:
    if not (card.giver or card.to):
        raise InvalidCase("no_from_or_to")
    giver, taker = (name and seat_named(scene, name) for name in (card.giver, card.to))
    return Moved(intel=term(card.colour, "colour", INTEL), giver=giver, taker=taker)


@dataclass(frozen=True)
class Cases:
    """Reads and rules on one box's cases. As it stands, it reads the first box's format."""

    case_type: ClassVar[type[written.Case]] = written.FirstCase

    edition: Edition
    printed_box: Callable[[], Box]

    def held(self, seat: Any) -> tuple[Intel, ...]:
        return tuple(colour for colour in COLOURS for _ in range(getattr(seat, colour)))

    def is_dead(self, seat: Any) -> bool:
        return count(self.held(seat), "black") >= DECISIVE

    def identity_names(self, box: Box) -> Mapping[Identity, Iterable[str]]:
        return dict(box.identities)

    def player(self, box: Box, seat: Any) -> Player:
        character = character_named(box, seat.character) if seat.character else None
        intel, dead = self.held(seat), self.is_dead(seat)
        if len(intel) > MAX_INTEL:
            raise InvalidCase("too_much_intel", name=quoted(seat.name), limit=MAX_INTEL)
        return Player(
            seat=seat.name,
            status="dead" if dead else "alive",
            intel=intel,
            identity=term(seat.identity, "identity", IDENTITIES, self.identity_names(box))
            if seat.identity
            else None,
            revealed=dead,
            character=character.id if character else None,
            face_up=character is not None and (dead or not character.face_down),
        )

    def scene(self, case: written.Case, box: Box) -> State:
        names = [seat.name for seat in case.seats]
        if repeated := [name for name in names if names.count(name) > 1]:
            raise InvalidCase("same_name", name=quoted(repeated[0]))
        players = tuple(self.player(box, seat) for seat in case.seats)
        exits = tuple(
            Exit(seat=each.seat, cause="earlier", true_intel=count(each.intel, "true"))
            for each in players
            if not each.alive
        )
        blank = blank_scene(self.edition, box, names)
        scene = blank.but(players=players, exits=exits, every_trigger=True)
        if not scene.living:
            raise InvalidCase("all_dead")
        return scene.but(turn=scene.living_from(seat_named(scene, case.turn or names[0]))[0])

    def options(self, scene: State, play: Play) -> Mapping[str, Iterable[str]]:
        """What a play's `choice` may be, each with its other names."""
        own = scene.box.skill(play.skill).options if play.skill else ()
        return {each: term_names(each) for each in own}

    def chosen(self, scene: State, play: Play, word: str) -> Play:
        options = self.options(scene, play).items()
        named = [(play.but(option=each), (each, *names)) for each, names in options]
        return _chosen(word, [*_acting_as(scene.box, play), *named])

    def step(self, scene: State, step: Any) -> Command:
        match step:
            case written.ChoosingStep(choice=str(word)):
                return c.Declare(plays=(self.chosen(scene, _play(scene, step), word),))
            case written.MoveStep():
                play = _play(scene, written.CasePlay(by=step.by, card=step.card))
                return MoveIntel(play=play, cards=tuple(_moved(scene, each) for each in step.intel))
            case written.PlayStep():
                return c.Declare(plays=(_play(scene, step),))
            case written.TogetherStep():
                return c.Declare(plays=tuple(_play(scene, play) for play in step.plays))
            case written.SendStep():
                method = term(step.method, "method", self.edition.methods)
                return c.Send(method=method, to=step.to and seat_named(scene, step.to))
            case written.AcceptStep() | written.ReceiveStep():
                return c.Accept(intel=term(step.colour, "colour", INTEL))
            case written.SayAcceptStep():
                return c.SayAccept()
            case written.GainStep():
                intel, by = term(step.colour, "colour", INTEL), step.giver and seat_named(scene, step.giver)
                return c.Place(seat=seat_named(scene, step.seat), intel=intel, by=by)
        return BARE_STEPS[step.do]

    def _steps(self, scene: State, case: written.Case) -> Iterator[Command]:
        for index, step in enumerate(case.steps):
            try:
                yield self.step(scene, step)
            except InvalidCase as error:
                raise InvalidCase(error.fault, f"steps[{index}]", **error.details) from None

    def question(self, case: Mapping[str, Any], box: Box) -> Question:
        """The case as Ask takes it, with its names as seat ids. Raises `InvalidCase`."""
        checked = written.parsed(case, self.case_type)
        scene = self.scene(checked, box)
        return Question(scene=scene, steps=tuple(self._steps(scene, checked)))

    def ruling(self, case: Mapping[str, Any], box: Box) -> Ruling:
        question = self.question(case, box)
        return judge(question.scene, question.steps)

    def reasons(self, ruling: Ruling) -> list[Note]:
        """What happened, and then why a step was refused or else who may act next."""
        last = ruling.refusal or self.edition.priority_note(ruling.state)
        return [*ruling.notes, *([last] if last else [])]

    def seat_lists(self, state: State) -> dict[str, list[SeatId]]:
        return {
            "dead": [player.seat for player in state.players if not player.alive],
            "winners": [win.seat for win in state.wins],
        }

    def summary(self, ruling: Ruling, text: Text) -> dict[str, Any]:
        """Cards and skills keep their Chinese names in any language: they are the format's own words."""
        state, box = ruling.state, ruling.state.box
        names = {seat: seat for seat in state.order}
        return {
            "refused": ruling.refused,
            "turn": state.turn,
            "priority": priority(state),
            "resolved": [
                [each.play.by, play_name(box, each.play).zh, each.outcome == "done"]
                for each in ruling.resolved
            ],
            "triggers": [[cue.seat, box.skill(cue.skill).name.zh] for cue in ruling.triggers],
            "intel_at": state.flight.at if state.flight else None,
            **self.seat_lists(state),
            "why": [text.note(note, names) for note in self.reasons(ruling)],
        }

    def rule(self, case: Mapping[str, Any], box: Box, text: Text) -> dict[str, Any]:
        """The ruling that `companion judge --json` prints."""
        return self.summary(self.ruling(case, box), text)


class LaterCases(Cases):
    """What the later boxes' formats share. Each sets `case_type`, and reads its own `send`."""

    def held(self, seat: written.LaterSeat) -> tuple[Intel, ...]:
        intel = tuple(kind for kind in INTEL for _ in range(getattr(seat, kind)))
        if seat.dead and intel:
            raise InvalidCase("dead_with_intel", name=quoted(seat.name))
        return intel

    def is_dead(self, seat: written.LaterSeat) -> bool:
        return seat.dead or super().is_dead(seat)

    def seat_lists(self, state: State) -> dict[str, list[SeatId]]:
        dying = [each.seat for each in state.living if count(each.intel, "black") >= DECISIVE]
        return {**super().seat_lists(state), "dying": [] if state.wins else dying, "shown": self.shown(state)}

    def shown(self, state: State) -> list[SeatId]:
        """The seats whose identity a death in this case made public."""
        return []
