"""A what-if, built from the public view alone and judged by the same rules as the game."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple, Self

from rules.core.game import Command
from rules.core.model import Frozen, Note, Refusal, SeatId
from rules.intel.ask import assuming
from rules.intel.ask.assuming import Gap, Script
from rules.intel.ask.judging import Ruling, judge
from rules.intel.ask.receipt import Receipt, receipt_of
from rules.intel.ask.scenes import scene_of
from rules.intel.box import Colour, Identity, Intel
from rules.intel.commands import Adopt, Declare, PutIntel, Resolve, ResumeTurn, SayAccept, Send, SetTurn
from rules.intel.play import MAX_STACK, Play, Use
from rules.intel.referee import legality
from rules.intel.state import State
from rules.intel.view import Public

MAX_STEPS = MAX_STACK  # so that any ruling fits the real game's stack
OUT_OF_TURN = ("fs.own_turn_only", "dz.not_their_turn", "dz.clarify_needs_turn")  # refusals


class Sent(NamedTuple):
    """The intel that a question is about, before anyone played on it."""

    method: str
    at: SeatId | None  # None where the asker hasn't said, and the plays don't tell
    assumed: bool
    later: bool  # sent after some cards had resolved
    accepted: bool = False
    reverse: bool = False


class Analysis(NamedTuple):
    """A question as the referee understands it, and the answer."""

    start: State  # before anyone played
    script: Script  # what the asker said and what is assumed, with an open stack resolved
    so_far: Ruling  # with that stack still open
    answer: Ruling  # its notes hold wherever the intel may have been
    refused_step: int | None  # among the asker's own steps
    sent: Sent | None
    intel_at: SeatId | None  # None also where it depends on a place that the asker hasn't said
    receipt: Receipt | None = None  # what follows, once the asker has given the intel's colour
    needs_place: bool = False  # there is no ruling until the asker says where the intel was

    @property
    def is_open(self) -> bool:
        return bool(self.so_far.state.stack) and self.so_far.refused is None

    @property
    def is_lost(self) -> bool:
        """Intel is travelling, and nobody knows where."""
        return self.answer.state.flight is not None and self.intel_at is None


class Question(Frozen):
    """A scene, the asker's changes to it, and what was played."""

    scene: State
    turn: SeatId | None = None
    other_turns: tuple[SeatId, ...] = ()  # whose it may be instead, if they play what only that player can
    characters: dict[SeatId, str] = {}
    face_up: tuple[SeatId, ...] = ()  # of those, any that began face down and have been turned up
    identities: dict[SeatId, Identity] = {}  # as the asker supposes
    missions: dict[SeatId, str] = {}  # and the mission card of a drifter
    black: dict[SeatId, int] = {}  # the black intel that a seat is said to hold
    true: dict[SeatId, dict[Colour, int]] = {}  # and the red and blue
    used: tuple[Use, ...] = ()  # skills that are said to be spent
    no_skills: tuple[SeatId, ...] = ()  # seats that are said to be under a ban this turn
    no_cards: tuple[SeatId, ...] = ()
    steps: Script = ()
    colour: Intel | None = None  # of the intel, which is then taken wherever it ends up
    assumes_intel: bool = False  # a 密电 in the air, if a play needs one
    denies_intel: bool = False  # the table's is left out, so the ruling can't be applied there
    assumes_counts: bool = False  # there is no table, so a target holds what a play needs

    @classmethod
    def about(cls, public: Public) -> Self:
        return cls(scene=scene_of(public)).at_table(public)

    def at_table(self, public: Public) -> Self:
        """The same plays, at the table as it is now. Only a turn with something under way is certain."""
        near = (public.last_turn and public.last_turn.seat, public.next_turn)
        is_certain = public.guided or public.flight or public.stack
        return self.but(scene=scene_of(public), other_turns=() if is_certain else tuple(filter(None, near)))

    @property
    def has_plays(self) -> bool:
        return any(not isinstance(step, PutIntel) for step in self.steps)

    @property
    def is_blank(self) -> bool:
        return not self.steps and self.colour is None and not self.denies_intel

    @property
    def assumes_true_intel(self) -> bool:
        """机密文件 needs some on the table."""
        plays = (play for step in self.steps if isinstance(step, Declare) for play in step.plays)
        return self.assumes_counts and not self.true and any(play.card == "dossier" for play in plays)

    def is_about(self, public: Public) -> bool:
        """Whether the table is still as it was. The phase decides nothing in a ruling."""
        return self.scene == scene_of(public).but(phase=self.scene.phase)

    def targets(self) -> list[SeatId]:
        """The seats whose intel matters to some play."""
        needs = assuming.needs(self.scene, self.steps)
        return [seat for seat, needed in needs.items() if needed["black"] or needed["intel"]]

    def _told_scene(self) -> State:
        scene, players = self.scene, []
        needs = assuming.needs(scene, self.steps) if self.assumes_counts else {}
        supposed = (
            dict(zip(scene.order, assuming.ENOUGH_TRUE, strict=False)) if self.assumes_true_intel else {}
        )
        for player in scene.players:
            player = player.but(intel=(*player.intel, *supposed.get(player.seat, ())))
            if character := self.characters.get(player.seat):
                player = player.but(character=character, face_up=not scene.box.character(character).face_down)
            if player.seat in self.face_up and player.character:
                player = player.but(face_up=True)
            if player.seat in self.identities and not player.revealed:
                player = player.but(
                    identity=self.identities[player.seat], mission=self.missions.get(player.seat)
                )
            if player.seat in needs:
                player = assuming.equipped(player, needs[player.seat])
            if player.seat in self.black:
                player = assuming.holding(player, "black", self.black[player.seat])
            for colour, held in self.true.get(player.seat, {}).items():
                player = assuming.holding(player, colour, held)
            players.append(player)
        scene = scene.but(flight=None, sends=0) if self.denies_intel else scene
        return scene.but(players=tuple(players))

    def _start(self, seat: SeatId | None) -> tuple[State, Script]:
        """The scene before anyone played, and the steps that bring the real game to it."""
        scene = self._told_scene()
        turn: Script = ()
        if seat and seat != scene.turn:
            turn = (ResumeTurn() if scene.last_turn and scene.last_turn.seat == seat else SetTurn(seat=seat),)
        ruling = judge(scene, turn)
        return self._limited(ruling.state), () if ruling.refusal else turn

    def _limited(self, state: State) -> State:
        if not (self.used or self.no_skills or self.no_cards):
            return state
        turn = state.this_turn
        told = turn.but(
            used=(*turn.used, *self.used),
            no_skills=(*turn.no_skills, *self.no_skills),
            no_cards=(*turn.no_cards, *self.no_cards),
        )
        return state.but(this_turn=told)

    def _gap(self, start: State) -> Gap | None:
        return assuming.missing_intel(start, self.steps) if self.assumes_intel else None

    def read(self) -> Analysis:
        """Unless the asker has said whose turn it is, the plays may show that it is another's."""
        analysis, scene = self._read(self.turn), self.scene
        if self.turn:
            return analysis
        is_over = not scene.player(scene.turn).alive or (scene.sends and scene.edition.has_sent_enough(scene))
        if is_over and analysis.sent and analysis.sent.assumed:
            return self._read(scene.next_to_play(scene.turn))
        refusal, refused = analysis.answer.refusal, analysis.refused_step or 0
        if refusal and refusal.code in OUT_OF_TURN and refusal.args["who"] in self.other_turns:
            other = self._read(str(refusal.args["who"]))
            if other.refused_step is None or other.refused_step > refused:
                return other
        return analysis

    def _read(self, turn: SeatId | None) -> Analysis:
        start, lead = self._start(turn)
        gap, script = self._gap(start), self.steps
        places, needs_place = assuming.possible_places(start, script, gap) if gap else assuming.Places({})
        rulings = list(places.values()) or [judge(start, script)]
        closing = (Resolve(),) if rulings[0].state.stack and rulings[0].refused is None else ()
        answers = [_continued(each, closing) for each in rulings]
        outcomes = {tuple((done.play.by, done.outcome) for done in each.resolved) for each in answers}
        needs_place = needs_place or len(outcomes) > 1
        ends = {_intel_at(each) for each in answers}
        intel_at = ends.pop() if len(ends) == 1 and not needs_place else None
        # Intel that is taken by the seat that already had it arrives nowhere, and so sets off no skill.
        telling = [index for index, seat in enumerate(places) if seat != intel_at] or [0]
        telling.sort(key=lambda index: len(answers[index].notes))  # the place that says least of itself
        so_far, answer = rulings[telling[0]], answers[telling[0]]
        certain = (each for each in answer.notes if all(each in answers[i].notes for i in telling[1:]))
        refused = so_far.refused
        if gap:
            script = assuming.with_assumed(start, script, gap, list(places)[telling[0]])
            if refused is not None and refused >= gap.at:
                refused = max(gap.at, refused - len(gap.first) - 1)
        sent = _sent(start, script, assumed=bool(gap), placed=len(places) <= 1 and not needs_place)
        answer = answer._replace(notes=tuple(certain), refusal=_deeper_refusal(answer, script))
        colour = self.colour if intel_at and not answer.refusal else None
        receipt = receipt_of(answer.state, colour) if colour else None
        script = (*lead, *script, *closing)
        return Analysis(start, script, so_far, answer, refused, sent, intel_at, receipt, needs_place)

    def so_far(self) -> Ruling:
        return self.read().so_far

    def answer(self) -> Ruling:
        return self.read().answer

    def then(self, step: Command) -> Self:
        if sum(len(each.plays) if isinstance(each, Declare) else 1 for each in self.steps) >= MAX_STEPS:
            raise Refusal("fs.stack_full", limit=MAX_STEPS)
        return self.but(steps=(*self.steps, step))

    def settled(self) -> Self:
        """The open stack resolved, so that what is played next comes after it."""
        return self.then(Resolve()) if self.read().is_open else self

    def with_play(self, play: Play, *, together: bool = False) -> Self:
        asked = self._ready_for(play).then(Declare(plays=(play,))).but(assumes_intel=True)
        return asked.joined() if together else asked

    def _ready_for(self, play: Play) -> Self:
        """A play that answers an acceptance says that there was one, after whatever was played before."""
        if not assuming.follows_acceptance(self.scene, play):
            return self
        last = next(reversed(self.steps), None)
        if isinstance(last, Declare) and assuming.follows_acceptance(self.scene, last.plays[-1]):
            return self
        flight = self.so_far().state.flight
        if flight is None or flight.accepted:
            return self
        return self.settled().then(SayAccept())

    def with_intel(self, method: str, at: SeatId, *, accepted: bool = False, reverse: bool = False) -> Self:
        """Say where the intel was. It is sent as early as the cards that were played allow."""
        intel = PutIntel(method=method, at=at, accepted=accepted, reverse=reverse)
        steps, start = self.steps, self.read().start
        if (last := _last_sending(steps)) is not None:
            kept = last + isinstance(steps[last], Send)
            return self.but(steps=(*steps[:kept], intel, *steps[last + 1 :]))
        legal = steps[: judge(start, steps).refused]
        gap = Gap(0) if start.flight else self._gap(start) or assuming.gap_after(start, legal)
        return self.but(steps=gap.filled(steps, intel))

    def without_intel(self) -> Self:
        """Nor any that is travelling at the table."""
        steps = tuple(step for step in self.steps if isinstance(step, Declare | Resolve))
        return self.but(steps=steps, assumes_intel=False, colour=None, denies_intel=bool(self.scene.flight))

    def without_plays(self) -> Self:
        """Nor what was said of this turn along with them."""
        return self.but(steps=(), colour=None, denies_intel=False, used=(), no_skills=(), no_cards=())

    def taken_by(self, seat: SeatId) -> Self:
        """For a question with no plays: intel reaches this seat, and it doesn't matter how."""
        return self.but(steps=(assuming.assumed_at(self.scene, seat),))

    def with_character(self, seat: SeatId, character: str) -> Self:
        """Take the asker's word for who sits there."""
        return self.but(characters={**self.characters, seat: self.scene.box.character(character).id})

    def with_black(self, seat: SeatId, black: int) -> Self:
        return self.but(black={**self.black, seat: black})

    def with_count(self, seat: SeatId, colour: Colour, held: int) -> Self:
        if colour == "black":
            return self.with_black(seat, held)
        return self.but(true={**self.true, seat: {**self.true.get(seat, {}), colour: held}})

    def joined(self) -> Self:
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

    def with_changed(self, index: int, place: int, play: Play | None) -> Self:
        """Another play in place of one, or none. Once one has gone, each answer names the newest card."""
        steps: list[Command] = []
        for at, step in enumerate(self.steps):
            if isinstance(step, Declare):
                plays = (play if (at, nth) == (index, place) else each for nth, each in enumerate(step.plays))
                step = step.but(plays=tuple(each if play else each.but(aim=None) for each in plays if each))
            if not isinstance(step, Declare) or step.plays:
                steps.append(step)
        return self.but(steps=tuple(steps))

    def unsaved(self) -> Self | None:
        """Nobody helps the dying. None in a box that has no such round."""
        ending = (step() for step in self.scene.edition.rules if step.__name__ == "EndRescues")
        return next(map(self.then, ending), None)

    def overruled(self) -> Self:
        """The refused step let through, where it is a kind that the table can overrule."""
        index = self.read().refused_step
        if index is None or getattr(self.steps[index], "overrule", True):
            return self
        steps = list(self.steps)
        steps[index] = steps[index].but(overrule=True)
        allowed = self.but(steps=tuple(steps))
        return self if allowed.read().refused_step == index else allowed

    def can_overrule(self) -> bool:
        return self.overruled() is not self

    def legal_part(self) -> Self:
        """Each refused play gives way, with any 识破 that named it. The other plays stay."""
        question = self
        while (index := (analysis := question.read()).refused_step) is not None:
            earlier, rest = question.steps[:index], question.steps[index:]
            question = question.but(steps=(*earlier, *_less_refused(analysis.so_far.state, rest)))
        return question


def _deeper_refusal(ruling: Ruling, script: Script) -> Note | None:
    """A play that has no target may be one that no target would make legal."""
    step = script[ruling.refused] if ruling.refusal and ruling.refused is not None else None
    if ruling.refusal and ruling.refusal.code == "fs.needs_target" and isinstance(step, Declare):
        objection = legality.objection(ruling.state, step.plays[0])
        return objection.note if objection else ruling.refusal
    return ruling.refusal


def _continued(ruling: Ruling, steps: Script) -> Ruling:
    if not steps:
        return ruling
    more = judge(ruling.state, steps)
    return more._replace(
        notes=ruling.notes + more.notes,
        stacks=ruling.stacks + more.stacks,
        triggers=ruling.triggers + more.triggers,
    )


def _intel_at(ruling: Ruling) -> SeatId | None:
    return ruling.state.flight.at if ruling.state.flight else None


def _last_sending(script: Script) -> int | None:
    return next((i for i in reversed(range(len(script))) if isinstance(script[i], PutIntel | Send)), None)


def _sent(start: State, script: Script, *, assumed: bool, placed: bool) -> Sent | None:
    last = _last_sending(script)
    before = () if last is None else script[: last + 1]
    if (flight := judge(start, before).state.flight) is None:
        return None
    later = any(isinstance(step, Declare) for step in before)
    return Sent(
        flight.method, flight.at if placed else None, assumed, later, flight.accepted, flight.direction < 0
    )


def _less_refused(state: State, steps: Script) -> Script:
    """`steps` without the play that `state` refuses in the first of them."""
    if not isinstance(first := steps[0], Declare):
        return steps[1:]
    alone = (judge(state, [first.but(plays=(play,))]).refusal for play in first.plays)
    place = len(state.stack)
    gone = {place + next((index for index, refusal in enumerate(alone) if refusal), 0)}
    newest = next((i for i in reversed(range(place)) if not state.stack[i].skill), None)
    kept: list[Command] = []
    for index, step in enumerate(steps):
        if not isinstance(step, Declare):
            return (*kept, *steps[index:])
        plays, usual_aim = [], newest
        for play in step.plays:
            aim = usual_aim if play.aim is None else play.aim
            if state.edition.is_answer(state, play) and aim in gone:
                gone.add(place)
            if place not in gone:
                shifted = play.aim and play.aim - sum(each < play.aim for each in gone)
                plays.append(play.but(aim=shifted))
            newest = newest if play.skill else place
            place += 1
        kept += [step.but(plays=tuple(plays))] if plays else []
    return tuple(kept)


@dataclass(frozen=True, eq=False)
class SharedRuling:
    """One that the asker puts on every screen."""

    question: Question
    analysis: Analysis
    names: Mapping[SeatId, str]
    moment: int | None  # the real game's, if it may be applied there

    @property
    def can_apply(self) -> bool:
        is_real = self.moment is not None and not self.question.denies_intel
        return is_real and not self.analysis.answer.refusal and not self.analysis.is_lost

    @property
    def command(self) -> Adopt:
        receipt = self.analysis.receipt
        return Adopt(steps=(*self.analysis.script, *([receipt.step] if receipt else [])), moment=self.moment)
