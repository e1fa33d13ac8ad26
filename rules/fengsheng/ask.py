"""Ask: a what-if, built from the public view alone and judged by the same rules as the game."""

from collections.abc import Sequence
from typing import NamedTuple

from rules.core.model import Actor, Frozen, Note, Refusal, SeatId
from rules.fengsheng import usage
from rules.fengsheng.box import Box, CardId
from rules.fengsheng.commands import AskStep, Declare, PutIntel, Resolve, SetTurn
from rules.fengsheng.engine import apply
from rules.fengsheng.stack import MAX_STACK
from rules.fengsheng.state import Cue, Play, Player, Resolved, State
from rules.fengsheng.view import Public

ASKER = Actor(host=True, alone=True)
MAX_STEPS = MAX_STACK  # so that any ruling fits the real game's stack


class Ruling(NamedTuple):
    state: State
    refused: int | None  # the index of the refused step
    refusal: Note | None
    notes: tuple[Note, ...]
    resolved: tuple[Resolved, ...]
    triggers: tuple[Cue, ...]  # set off by resolved cards


def scene_of(public: Public) -> State:
    """The table as anyone in the room sees it."""
    players = tuple(
        Player(
            seat=seat.seat,
            status=seat.status,
            intel=seat.intel,
            character=seat.character.id if seat.character else None,
            face_up=seat.character is not None,
            revealed=seat.revealed,
        )
        for seat in public.seats
    )
    shared = (
        "options",
        "turn",
        "phase",
        "exits",
        "stack",
        "last_actor",
        "flight",
        "sends",
        "locked",
        "lured",
    )
    fields = {name: getattr(public, name) for name in shared}
    return State(box=public.box, open_book=True, guided=True, players=players, **fields)


def blank_scene(box: Box, seats: Sequence[SeatId]) -> State:
    """With no table: the last seat's turn, so that the first ones are free to respond."""
    players = tuple(Player(seat=seat) for seat in seats)
    return State(box=box, open_book=True, guided=True, players=players, turn=seats[-1], phase="play")


def judge(scene: State, steps: Sequence[AskStep]) -> Ruling:
    """Run steps until one is refused."""
    state = scene
    notes: list[Note] = []
    resolved: list[Resolved] = []
    set_off: list[Cue] = []
    for index, command in enumerate(steps):
        try:
            step = apply(state, command, ASKER)
        except Refusal as refusal:
            return Ruling(state, index, refusal.note, tuple(notes), tuple(resolved), tuple(set_off))
        if isinstance(command, Resolve) and state.stack:
            resolved += step.state.resolved
            set_off += [cue for cue in step.state.cues[len(state.cues) :] if _by_card(state.box, cue)]
        notes += step.notes
        state = step.state
    return Ruling(state, None, None, tuple(notes), tuple(resolved), tuple(set_off))


def _by_card(box: Box, cue: Cue) -> bool:
    trigger = box.skill(cue.skill).trigger
    return trigger is not None and trigger.on in ("card", "countered")


def playable(state: State, *seats: SeatId) -> list[CardId]:
    """The cards that any of these seats could play now."""
    cards = (card.id for card in state.box.cards)
    return [card for card in cards if any(usage.is_timely(state, Play(by=by, card=card)) for by in seats)]


class Question(Frozen):
    """A scene, the asker's changes to it, and what was played."""

    scene: State
    turn: SeatId | None = None
    intel: PutIntel | None = None
    steps: tuple[AskStep, ...] = ()

    def script(self) -> tuple[AskStep, ...]:
        turn = [SetTurn(seat=self.turn)] if self.turn not in (None, self.scene.turn) and self.turn else []
        return (*turn, *([self.intel] if self.intel else []), *self.steps)

    def so_far(self) -> Ruling:
        return judge(self.scene, self.script())

    def full_script(self) -> tuple[AskStep, ...]:
        """The script, with a stack that is still open resolved."""
        so_far = self.so_far()
        return (*self.script(), *([Resolve()] if so_far.state.stack and so_far.refused is None else []))

    def answer(self) -> Ruling:
        return judge(self.scene, self.full_script())

    def then(self, step: AskStep) -> "Question":
        if sum(len(each.plays) if isinstance(each, Declare) else 1 for each in self.steps) >= MAX_STEPS:
            raise Refusal("fs.stack_full", limit=MAX_STEPS)
        return self.but(steps=(*self.steps, step))

    def settled(self) -> "Question":
        """The open stack resolved, so that what is played next comes after it."""
        return self.then(Resolve()) if self.full_script() != self.script() else self

    def with_play(self, play: Play, *, together: bool = False) -> "Question":
        """Add a play, and assume a 密电 in the air if it needs intel and the asker named none."""
        asked = self.then(Declare(plays=(play,)))
        if together:
            asked = asked.joined()
        state = self.so_far().state
        moment = usage.merged(usage.layers(state, play)).moment
        if moment not in ("travelling", "holding") or state.flight or self.intel:
            return asked
        # Away from the player where possible, so that the answer shows whether the intel moves.
        others = [seat for seat in state.living_after(state.turn) if seat not in (play.by, state.turn)]
        intel = PutIntel(method="cipher", at=others[0] if others and moment == "travelling" else play.by)
        assumed = self.but(intel=intel).so_far()
        return asked.but(intel=intel) if assumed.refused is None and assumed.state.flight else asked

    def joined(self) -> "Question":
        """The last two declarations as simultaneous, or the last one split off again."""
        if not self.steps or not isinstance(last := self.steps[-1], Declare):
            return self
        earlier = self.steps[:-1]
        if len(last.plays) > 1:
            apart = (last.but(plays=last.plays[:-1]), last.but(plays=last.plays[-1:]))
            return self.but(steps=(*earlier, *apart))
        if earlier and isinstance(before := earlier[-1], Declare):
            return self.but(steps=(*earlier[:-1], before.but(plays=(*before.plays, *last.plays))))
        return self

    def overruled(self) -> "Question":
        """The refused step let through, where it is a kind that the table can overrule."""
        refused = self.so_far().refused
        index = -1 if refused is None else refused - (len(self.script()) - len(self.steps))
        if index < 0 or getattr(self.steps[index], "overrule", True):
            return self
        steps = list(self.steps)
        steps[index] = steps[index].but(overrule=True)
        allowed = self.but(steps=tuple(steps))
        return self if allowed.so_far().refused == refused else allowed

    def can_overrule(self) -> bool:
        return self.overruled() is not self

    def with_character(self, seat: SeatId, character: str) -> "Question":
        """Take the asker's word for who sits there."""
        face_up = not self.scene.box.character(character).face_down
        players = (
            p.but(character=character, face_up=face_up) if p.seat == seat else p for p in self.scene.players
        )
        return self.but(scene=self.scene.but(players=tuple(players)))
