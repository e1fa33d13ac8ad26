"""Turns a sentence's events into steps for the referee."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import cast

from companion.games.intel.sentences.story import MEANT, NOT_MEANT, Event, Story, Unread, Unsaid
from companion.games.intel.sentences.words import Part, Word
from rules.core.game import Command
from rules.core.model import SeatId
from rules.intel import commands as c
from rules.intel.ask import assuming
from rules.intel.ask.question import Analysis, Question
from rules.intel.box import COLOURS, DECISIVE, Intel, makes_three
from rules.intel.play import Play, card_of, printed_usage
from rules.intel.referee import legality
from rules.intel.state import State

FLIPPED = -400  # the answer is kept this far before the skill's place
HOLDERS_MOMENTS = ("holding", "arrival")


@dataclass
class Telling:
    """Adds the steps that a table leaves out: resolving, and passing the intel along."""

    question: Question
    story: Story
    answers: Mapping[int, str]
    method: str

    def __post_init__(self) -> None:
        self.edition = self.question.scene.edition
        self.is_sent = self.is_placed = self.question.scene.flight is not None
        self.is_waiting = False  # its seat is said not to have accepted
        self.is_over = False  # the intel has been received, or is said not to have been sent
        self.turned_up: set[SeatId] = set()  # by a skill that is told
        self._analysed: tuple[Question, Analysis] | None = None
        self.stack: list[Event] = []
        self.causes: list[Event] = []  # of each step
        self.guessed_colour: Unsaid | None = None

    @property
    def analysis(self) -> Analysis:
        """Worked out once for each question, since it tries the intel at every seat."""
        if self._analysed is None or self._analysed[0] is not self.question:
            self._analysed = self.question, self.question.read()
        return self._analysed[1]

    @property
    def state(self) -> State:
        return self.analysis.so_far.state

    def _answer(self, unsaid: Unsaid) -> str:
        if unsaid.at not in self.answers:
            raise unsaid
        return self.answers[unsaid.at]

    def told(self) -> Question:
        events = self.story.events
        for place, event in enumerate(events):
            if event.play:
                self._play(event, event.play)
            elif event.kind != "settled" or place < len(events) - 1:
                self._happen(event, events[place + 1 :])
            steps = len(self.question.steps)
            self.causes = [*self.causes, *[event] * steps][:steps]
        if self.guessed_colour and not self.analysis.answer.refusal:
            raise self.guessed_colour
        return self.question

    def _settle(self) -> None:
        if self.stack or self.question.scene.stack:
            self.question = self.question.then(c.Resolve()) if self.analysis.is_open else self.question
            self.stack = []

    def _then(self, step: Command) -> None:
        self._settle()
        self.question = self.question.then(step)

    def _send(self, to: SeatId | None) -> None:
        is_aimed = self.method == self.edition.aimed_method
        self._then(
            c.Send(
                method=self.method,
                to=to if is_aimed else None,
                reverse=self.story.reverse,
                lock=self.story.lock,
            )
        )
        self.is_sent, self.is_placed = True, is_aimed

    def _bring_to(self, seat: SeatId, word: Word) -> None:
        self._settle()
        state = self.state
        if self.story.lock and not self.is_sent:
            self._send(seat)
            state = self.state
        if state.flight is None or not (self.is_sent or self.analysis.intel_at):
            self._then(c.PutIntel(method=self.method, at=seat, reverse=self.story.reverse))
        else:
            for passed, _ in enumerate(state.players):
                ruling = self.analysis.so_far
                if ruling.refusal and passed:  # nobody said that this seat declined
                    raise Unread(word)
                if ruling.refusal or not ruling.state.flight or ruling.state.flight.at == seat:
                    break
                if ruling.state.flight.at == state.sender or ruling.state.flight.accepted:
                    raise Unread(word)
                self._then(c.Decline())
        self.is_sent = self.is_placed = True

    def _happen(self, event: Event, later: list[Event]) -> None:
        who, word = event.who or self.question.scene.turn, event.word
        self.is_waiting = event.kind == "waiting" or (self.is_waiting and event.kind == "at")
        if (
            self.is_over
            and event.kind in ("at", "decline")
            and self.question.steps[-1:]
            and isinstance(self.question.steps[-1], c.Accept)
        ):
            raise Unread(word)  # of intel that has been received
        if event.kind != "settled":
            self.is_over = event.kind == "unsent" and not self.is_sent
            self.question = self.question.but(assumes_intel=self.question.assumes_intel and not self.is_over)
        match event.kind:
            case "send":
                to = next((each.who for each in later if each.kind in ("at", "accept", "decline")), None)
                if (
                    to == self.state.sender
                    and later[0].word.part is Part.AT
                    and self.story.method == "direct"
                ):
                    to = self.state.next_to_play(to)  # it has come back, from no matter whom
                is_lost = self.method == self.edition.aimed_method and to is None
                is_wanted = event.value or self.story.lock or any(map(self._is_for_play_phase, later[:1]))
                is_wanted = is_wanted or (word.is_done and any(map(self._comes_before_intel, later[:1])))
                if not self.is_sent and not is_lost and is_wanted:
                    self._send(to)
                self._settle()
            case "resend":
                if self.state.turn != who:
                    raise Unread(word)
                self.method = event.value or self.method
                to = next((each.who for each in later[:1] if each.kind == "at"), None)
                self._send(to or self.state.next_to_play(who))
            case "waiting" if event.who is None:
                if not self.is_sent:
                    self._send(next((each.who for each in later if each.kind in ("at", "accept")), None))
            case "at" | "waiting":
                self._bring_to(who, word)
            case "decline" if event.who is None:
                if not self.is_sent:
                    self._send(None)
                self._then(c.Decline())
            case "decline" if later and self._is_only_unwilling(event, later[0]):
                self._bring_to(who, word)
            case "decline":
                self._bring_to(who, word)
                self._then(c.Decline())
            case "round" if later and later[0].kind in ("at", "accept", "received") and later[0].who:
                if not self.is_sent:  # it is only those before that seat who declined
                    to = later[0].who
                    self._send(self.state.next_to_play(to) if to == self.state.sender else to)
            case "round":
                if not self.is_sent:
                    self._send(None)
                self._bring_to(self.state.sender, word)
            case "accept" | "received":
                self._settle()
                if event.who:
                    self._bring_to(who, word)
                if self.edition.says_accept and (flight := self.state.flight) and not flight.accepted:
                    self._then(c.SayAccept())
                if event.kind == "received" or self._is_done(event, later):
                    self._receive(event, is_last=not later)
            case "dying" if who not in self.state.dying:
                self.question = self.question.with_black(who, DECISIVE - 1)
                if who not in self.state.dying and self.state.player(who).alive:
                    self._then(c.Place(seat=who, intel="black"))
            case "gain":
                intel = cast(Intel, event.value)
                if not (word.value == "bribe" and makes_three(self.state.player(who).intel, intel)):
                    self._then(c.Place(seat=who, intel=intel))
            case "settled" if self.story.is_late and not self.edition.has_stack and self.state.flight:
                raise Unread(word)  # the contest may be over
            case "unsaved":
                self.question = self.question.unsaved() or self._unread(word)
            case _:
                self._settle()

    def _is_done(self, event: Event, later: list[Event]) -> bool:
        """Where nobody has to say that they accept, 收了以后才截获 tells of a receipt."""
        is_past = event.word.is_done and event.word.text.endswith("了")
        return is_past and not self.edition.says_accept and any(each.play for each in later)

    def _is_for_play_phase(self, event: Event) -> bool:
        moment = event.play and self.edition.moment_of(self.question.scene, event.play)
        return bool(moment and moment.startswith("play"))

    def _comes_before_intel(self, event: Event) -> bool:
        moment = event.play and self.edition.moment_of(self.question.scene, event.play)
        return moment in self.edition.moments_before_intel

    def _is_only_unwilling(self, event: Event, following: Event) -> bool:
        """Someone who doesn't want the intel hasn't declined it, if a card then takes it off them."""
        card = following.play and following.play.card
        if following.who == event.who:
            return card in ("divert", "send_back", "mislead")
        return card == "intercept" and event.word.text.startswith("不想")

    def _unread(self, word: Word) -> Question:
        raise Unread(word)

    def _receive(self, event: Event, *, is_last: bool) -> None:
        colour = cast(Intel | None, event.value or self.answers.get(event.word.at))
        if is_last:
            self.question = self.question.but(colour=colour)
            return
        if colour is None:  # which is no matter if what follows comes too late
            self.guessed_colour = Unsaid("colour", event.word.at, options=COLOURS)
        self._then(c.Accept(intel=colour or "red"))
        self.question, self.is_over = self.question.but(assumes_intel=False), True

    def _targeted(self, event: Event, play: Play) -> Play:
        scene = self.question.scene
        if play.target or not self.edition.needs_target(scene, play):
            return play
        analysis = self.analysis
        state = analysis.so_far.state if self.edition.is_answer(scene, play) else analysis.answer.state
        needs_intel = self.edition.moment_of(scene, play) in self.edition.moments_with_intel
        if not needs_intel and play.by not in self.question.other_turns and legality.objection(state, play):
            return play  # whoever it is aimed at
        told = next((each.who for each in self.story.events if each.kind == "dying"), None)
        holders = [seat for (seat, colour), held in self.story.counts.items() if colour == "black" and held]
        holders = holders or list({seat for seat, _ in self.story.counts})
        told = told or (holders[0] if len(holders) == 1 else None)
        dying = (self.state.rescuing or told) if self.edition.target_needs(scene, play) == "black" else None
        return play.but(target=dying or self._answer(Unsaid("target", event.word.at, event.word.text)))

    def _place_for(self, event: Event, play: Play) -> None:
        """A play may tell where the intel had got to."""
        scene = self.question.scene
        moment, card = printed_usage(scene.box, play).moment, card_of(scene.box, play)
        contest = self.story.contest
        is_in_contest = contest and (contest.at < event.word.at or event is self.story.events[-1])
        if is_in_contest and self.edition.says_accept and not assuming.follows_acceptance(scene, play):
            if not self.state.flight:
                self._bring_to(play.by, event.word)
            if (flight := self.state.flight) and not flight.accepted:
                self._then(c.SayAccept())
        if self.is_placed or self.is_over:
            return
        if moment in HOLDERS_MOMENTS and play.by in self.story.unreached:
            state = self.state
            if not state.flight:  # any other seat gives the same ruling
                self._bring_to(
                    next(each for each in state.living_after(state.sender) if each != play.by), event.word
                )
            elif state.flight.at == play.by:
                raise Unread(event.word)
        elif card == "swap" and moment == "arrival":
            self._bring_to(self.state.sender, event.word)
        elif moment in HOLDERS_MOMENTS and not self.stack and play.by != self.state.sender:
            self._bring_to(play.by, event.word)
        elif card == "lure" and play.target and assuming.follows_acceptance(scene, play):
            self._bring_to(play.target, event.word)

    def _face_for(self, event: Event, play: Play) -> None:
        """A character lay the way that its skill needs, unless the sentence says otherwise."""
        question, scene = self.question, self.question.scene
        if not play.skill:
            return
        if "turn_up" not in scene.box.skill(play.skill).costs:
            is_up = play.by not in (*self.story.face_down, *self.turned_up)
            self.question = question.but(face_up=(*question.face_up, play.by)) if is_up else question
            return
        owner = scene.player(play.by).character
        if play.by in self.story.long_up:
            self.question = (
                question if owner else question.with_character(play.by, scene.box.owner(play.skill).id)
            )
            return
        self.turned_up.add(play.by)
        self.question = question.but(face_up=tuple(set(question.face_up) - {play.by}))
        if owner and (question.assumes_counts or self._was_turned_for(event)):
            self.question = self.question.with_character(play.by, owner)

    def _was_turned_for(self, event: Event) -> bool:
        """A table often records the flip first, and argues about the skill afterwards."""
        is_told = any(word.part is Part.TURNED_OVER and word.at < event.word.at for word in self.story.words)
        if is_told or event is not self.story.events[-1]:  # play went on, so nobody doubts that
            return True
        flipped = Unsaid("flipped", FLIPPED - event.word.at, options=(MEANT, NOT_MEANT), seat=event.who)
        return self._answer(flipped) == MEANT

    def _play(self, event: Event, play: Play) -> None:
        scene, edition = self.question.scene, self.edition
        play = self._targeted(event, play)
        self._place_for(event, play)
        self._face_for(event, play)
        if edition.is_answer(scene, play):
            if event.answers is None and not scene.stack and event is not self.story.events[-1]:
                raise Unread(event.word)  # told out of order
            if event.answers and self._is_parted(event.answers, event):
                raise Unread(event.word)
            is_unusual = (
                event.answers
                and event.answers.play
                and (event.answers in self.stack[:-1] or event.answers.play.skill)
            )
            if is_unusual and event.answers in self.stack and event.answers and not event.is_joined:
                play = play.but(aim=len(scene.stack) + self.stack.index(event.answers))
        elif self.stack and not event.is_joined and edition.has_stack and self._has_to_wait(play):
            self._settle()
        steps = len(self.question.steps)
        if self.is_waiting:
            self.question = self.question.then(c.Declare(plays=(play,)))
        else:
            asked = self.question.with_play(play, together=event.is_joined)
            self.question = asked.but(assumes_intel=not self.is_over)
        self.stack = [*(self.stack if len(self.question.steps) <= steps + 1 else ()), event]

    def _is_parted(self, play: Event, answer: Event) -> bool:
        """Whether only a remark on the intel comes between them, so that the play may still be waiting."""
        events = self.story.events
        kinds = {each.kind for each in events[events.index(play) : events.index(answer)]} - {"play"}
        return self.edition.has_stack and bool(kinds) and kinds <= {"at", "accept", "waiting"}

    def _has_to_wait(self, play: Play) -> bool:
        """Whether it can only have come once the cards before it had resolved."""
        top = self.stack[-1].play
        if self.stack[-1] in self.story.unsettled:
            return False
        if top and top.card == play.card == "intercept" and top.by != play.by:
            return False  # the usual pile-up, which needs no trial
        if top and (top.card, play.card) == ("lock", "lure") and self.stack[-1].word.is_early:
            return True  # 先锁定，再调虎离山
        analysis = self.analysis
        if top and printed_usage(analysis.start.box, play).moment in HOLDERS_MOMENTS:
            is_handed_over = bool(top.skill) and top.target == play.by
            return is_handed_over or top.card in ("lock", "divert", "intercept") or top.by == play.by
        if analysis.so_far.refusal or not legality.objection(analysis.so_far.state, play):
            return False
        return not legality.objection(analysis.answer.state, play)
