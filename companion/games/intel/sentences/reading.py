"""A sentence as a question for the referee, or else the one thing to ask, or the words that weren't read."""

import itertools
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple, cast

from companion.games.intel.sentences.grammar import Parser
from companion.games.intel.sentences.story import Event, Story, Unread, Unsaid
from companion.games.intel.sentences.words import Part, Sentence, Word
from companion.lookup.library import MAX_QUERY
from companion.text import Text
from rules.core.game import Command
from rules.core.model import Refusal, SeatId
from rules.intel import commands as c
from rules.intel.ask import assuming
from rules.intel.ask.question import Analysis, Question
from rules.intel.ask.scenes import blank_scene
from rules.intel.box import COLOURS, DECISIVE, Box, Colour, Intel
from rules.intel.edition import Edition
from rules.intel.play import Play, card_of, printed_usage
from rules.intel.referee import legality
from rules.intel.state import State

METHOD = -2  # where the answer to "how was it sent" is kept
MOST_CARDS = 16  # that one sentence names, which keeps an answer quick
FEWEST_SEATS, MOST_SEATS = 3, 9
TELLING = (Part.CARD, Part.DECLINE, Part.ALL_DECLINE, Part.ACCEPT, Part.RECEIVED, Part.UNSAVED)
HOLDERS_MOMENTS = ("holding", "arrival")


class Reading(NamedTuple):
    """`question` is blank while anything is unsaid or unread."""

    question: Question
    names: Mapping[SeatId, str]
    unsaid: Unsaid | None = None
    unread: tuple[str, ...] = ()
    skipped: tuple[str, ...] = ()  # unknown words that seemed to change nothing

    @property
    def is_whole(self) -> bool:
        return not self.unsaid and not self.unread


@dataclass
class _Telling:
    """Turns events into steps, with those that a table leaves out: resolving, and passing the intel along."""

    question: Question
    story: Story
    answers: Mapping[int, str]
    method: str

    def __post_init__(self) -> None:
        self.edition = self.question.scene.edition
        self.is_sent = self.is_placed = self.question.scene.flight is not None
        self.is_waiting = False  # its seat is said not to have accepted
        self.is_over = False  # the intel has been received, or is said not to have been sent
        self.stack: list[Event] = []
        self.guessed_colour: Unsaid | None = None

    @property
    def state(self) -> State:
        return self.question.so_far().state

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
        if self.guessed_colour and not self.question.answer().refusal:
            raise self.guessed_colour
        return self.question

    def _settle(self) -> None:
        if self.stack or self.question.scene.stack:
            self.question, self.stack = self.question.settled(), []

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
        if state.flight is None or not (self.is_sent or self.question.read().intel_at):
            self._then(c.PutIntel(method=self.method, at=seat, reverse=self.story.reverse))
        else:
            for _ in state.players:
                ruling = self.question.so_far()
                if ruling.refusal or not ruling.state.flight or ruling.state.flight.at == seat:
                    break
                if ruling.state.flight.at == state.sender or ruling.state.flight.accepted:
                    raise Unread(word)
                self._then(c.Decline())
        self.is_sent = self.is_placed = True

    def _happen(self, event: Event, later: list[Event]) -> None:
        who, word = event.who or self.question.scene.turn, event.word
        self.is_waiting = event.kind == "waiting"
        if event.kind != "settled":
            self.is_over = event.kind == "unsent" and not self.is_sent
            self.question = self.question.but(assumes_intel=self.question.assumes_intel and not self.is_over)
        match event.kind:
            case "send":
                to = next((each.who for each in later if each.kind in ("at", "accept", "decline")), None)
                is_lost = self.method == self.edition.aimed_method and to is None
                is_wanted = event.value or self.story.lock or any(map(self._is_for_play_phase, later[:1]))
                if not self.is_sent and not is_lost and is_wanted:
                    self._send(to)
                self._settle()
            case "at":
                self._bring_to(who, word)
            case "waiting":
                self._bring_to(who, word)
            case "decline" if event.who is None:
                if not self.is_sent:
                    self._send(None)
                self._then(c.Decline())
            case "decline" if later and later[0].who == who and self._moves_it_on(later[0]):
                self._bring_to(who, word)
            case "decline":
                self._bring_to(who, word)
                self._then(c.Decline())
            case "round":
                if not self.is_sent:
                    self._send(None)
                self._bring_to(self.state.sender, word)
            case "accept" | "received":
                self._bring_to(who, word)
                if self.edition.says_accept and (flight := self.state.flight) and not flight.accepted:
                    self._then(c.SayAccept())
                if event.kind == "received":
                    self._receive(event, is_last=not later)
            case "dying" if who not in self.state.dying:
                self.question = self.question.with_black(who, DECISIVE - 1)
                self._then(c.Place(seat=who, intel="black"))
            case "gain":
                self._then(c.Place(seat=who, intel=cast(Intel, event.value)))
            case "unsaved":
                self.question = self.question.unsaved() or self._unread(word)
            case _:
                self._settle()

    def _is_for_play_phase(self, event: Event) -> bool:
        moment = event.play and self.edition.moment_of(self.question.scene, event.play)
        return bool(moment and moment.startswith("play"))

    def _moves_it_on(self, event: Event) -> bool:
        """Someone who doesn't want the intel, and plays one of these, hasn't declined it."""
        return event.play is not None and event.play.card in ("divert", "send_back")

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
        analysis = self.question.read()
        state = analysis.so_far.state if self.edition.is_answer(scene, play) else analysis.answer.state
        needs_intel = self.edition.moment_of(scene, play) in self.edition.moments_with_intel
        if not needs_intel and play.by not in self.question.other_turns and legality.objection(state, play):
            return play  # whoever it is aimed at
        told = next((each.who for each in self.story.events if each.kind == "dying"), None)
        dying = (self.state.rescuing or told) if self.edition.target_needs(scene, play) == "black" else None
        return play.but(target=dying or self._answer(Unsaid("target", event.word.at, event.word.text)))

    def _place_for(self, event: Event, play: Play) -> None:
        """A play may tell where the intel had got to."""
        scene = self.question.scene
        moment, card = printed_usage(scene.box, play).moment, card_of(scene.box, play)
        if (
            self.story.is_in_contest
            and self.edition.says_accept
            and not assuming.follows_acceptance(scene, play)
        ):
            if not self.state.flight:
                self._bring_to(play.by, event.word)
            if (flight := self.state.flight) and not flight.accepted:
                self._then(c.SayAccept())
        if self.is_placed or self.is_over:
            return
        if card == "swap" and moment == "arrival":
            self._bring_to(self.state.sender, event.word)
        elif moment in HOLDERS_MOMENTS and not self.stack and play.by != self.state.sender:
            self._bring_to(play.by, event.word)
        elif card == "lure" and play.target and assuming.follows_acceptance(scene, play):
            self._bring_to(play.target, event.word)

    def _play(self, event: Event, play: Play) -> None:
        scene, edition = self.question.scene, self.edition
        play = self._targeted(event, play)
        self._place_for(event, play)
        if play.skill and "turn_up" in scene.box.skill(play.skill).costs:  # so it was face down until now
            self.question = self.question.but(face_up=tuple(set(self.question.face_up) - {play.by}))
        owner = scene.player(play.by).character
        if (
            owner
            and play.skill
            and self.question.assumes_counts
            and "turn_up" in scene.box.skill(play.skill).costs
        ):
            self.question = self.question.with_character(play.by, owner)
        if edition.is_answer(scene, play):
            if event.answers is None and not scene.stack and event is not self.story.events[-1]:
                raise Unread(event.word)  # told out of order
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

    def _has_to_wait(self, play: Play) -> bool:
        """Whether it can only have come once the cards before it had resolved."""
        top = self.stack[-1].play
        if top and top.card == play.card == "intercept" and top.by != play.by:
            return False  # the usual pile-up, which needs no trial
        analysis = self.question.read()
        if printed_usage(analysis.start.box, play).moment in HOLDERS_MOMENTS and self.stack[-1].play:
            return (
                self.stack[-1].play.card in ("lock", "divert", "intercept") or self.stack[-1].who == play.by
            )
        if analysis.so_far.refusal or not legality.objection(analysis.so_far.state, play):
            return False
        return not legality.objection(analysis.answer.state, play)


def _outcome(analysis: Analysis) -> object:
    answer = analysis.answer
    plays = [(each.play.by, each.outcome) for each in answer.resolved]
    return (True,) if answer.refusal else (plays, analysis.intel_at)


def _question(blank: Question, story: Story, answers: Mapping[int, str]) -> Question:
    edition, question = blank.scene.edition, blank.but(turn=story.turn or blank.turn)
    question = question.but(face_up=tuple(story.face_up), identities=story.identities)
    for seat, character in story.characters.items():
        question = question.with_character(seat, character)
    for (seat, colour), held in story.counts.items():
        question = question.with_count(seat, cast(Colour, colour), min(held, DECISIVE - (colour == "black")))
    said = story.method or answers.get(METHOD)
    said = edition.aimed_method if said == "direct" else said
    flight = blank.scene.flight
    methods = [said] if said in edition.methods else [flight.method] if flight else list(edition.methods)
    first = _Telling(question, story, answers, str(methods[0])).told()
    if len(methods) > 1 and _travels_on(first):
        for method in methods[1:]:
            try:
                other = _Telling(question, story, answers, str(method)).told()
            except Unread:
                continue  # it can't have been sent that way
            if _outcome(other.read()) != _outcome(first.read()):
                raise Unsaid("method", METHOD, options=tuple(edition.methods))
    return first


def _travels_on(question: Question) -> bool:
    """Whether the intel may move by its own method."""
    cards = {play.card for step in question.steps if isinstance(step, c.Declare) for play in step.plays}
    return c.Decline() in question.steps or not cards.isdisjoint(("lure", "send_back"))


def _passages(words: tuple[Word, ...]) -> tuple[str, ...]:
    """Neighbouring words, joined."""
    found: list[str] = []
    for before, word in zip((None, *words), words, strict=False):
        if before and word.at - before.at <= len(before.text) and not word.text.isascii():
            found[-1] += word.text
        else:
            found.append(word.text)
    return tuple(dict.fromkeys(found))


def _read(
    words: list[Word],
    blank: Question,
    names: Mapping[SeatId, str],
    me: SeatId | None,
    answers: Mapping[int, str],
) -> Reading | None:
    parts = {word.part for word in words}
    if Part.PERSON not in parts or parts.isdisjoint(TELLING):
        return None
    if too_many := [word for word in words if word.part is Part.CARD][MOST_CARDS:]:
        return Reading(blank, names, unread=(too_many[0].text + "…",))
    try:
        story = Parser(words, blank.scene, me, answers).parse()
        question = _question(blank, story, answers)
    except Unsaid as unsaid:
        return Reading(blank, names, unsaid=unsaid)
    except Unread as unread:
        return Reading(blank, names, unread=_passages(unread.args))
    except Refusal:  # more plays than a question holds, or by someone who can make none
        return Reading(blank, names, unread=(words[-1].text,))
    return None if question.is_blank else Reading(question, names, skipped=_passages(tuple(story.skipped)))


def read_at_table(
    text: str,
    blank: Question,
    names: Mapping[SeatId, str],
    me: SeatId | None = None,
    answers: Mapping[int, str] = {},
) -> Reading | None:
    """None for a general question. `answers` holds what the asker has said to each `Unsaid`."""
    if len(text) > MAX_QUERY:
        return None
    scene, seated = blank.scene, {names[seat]: seat for seat in blank.scene.order}
    words = Sentence(text, scene.edition.id, scene.box).words(seated)
    me = me or seated.get("我")
    is_of_players = any(word.part is Part.PERSON for word in words)
    faces = {each.character: each.seat for each in scene.players if each.character}
    for word in words:
        if word.part is Part.CHARACTER and word.value in faces:
            word.part, word.value = Part.PERSON, faces[word.value]
    reading = _read(words, blank, names, me, answers)
    # About characters alone, what the grammar can't follow is a question on their skills, which has an entry.
    return reading if is_of_players or (reading and reading.is_whole) else None


def read_without_table(
    text: str, edition: Edition, box: Box, t: Text, answers: Mapping[int, str] = {}
) -> Reading | None:
    """The people sit in the order in which they are named, after a sender who is none of them."""
    if len(text) > MAX_QUERY:
        return None
    sentence = Sentence(text, edition.id, box)
    if not (people := sentence.strangers()):
        return None
    words = sentence.words({name: name for name in people})
    characters: dict[SeatId, str] = {}
    for before, word in itertools.pairwise(words):
        is_apposed = before.part is Part.PERSON or before.text in ("是", "is")
        if word.part is Part.CHARACTER and not is_apposed:
            characters[word.text], word.part, word.value = word.value, Part.PERSON, word.text
    me = next((word.text for word in words if word.part is Part.ME), None)
    named = [
        word.value if word.part is Part.PERSON else me
        for word in words
        if word.part in (Part.PERSON, Part.ME)
    ]
    seats = [seat for seat in dict.fromkeys(named) if seat][: MOST_SEATS - 1]
    seats += [t("fs.ask.another_player")] * (len(seats) < FEWEST_SEATS - 1) + [t("fs.ask.the_sender")]
    if not set(named) <= set(seats):
        return None

    def seated(order: list[SeatId]) -> Reading | None:
        scene = blank_scene(edition, box, order)
        blank = Question(scene=scene, assumes_counts=True, characters=characters, other_turns=tuple(order))
        return _read(words, blank, {seat: seat for seat in order}, me, answers)

    reading = seated(seats)
    if reading and _is_general(words, reading):
        return None
    if reading and reading.is_whole and _may_turn_on_seating(reading.question):
        other = seated([*seats[-2::-1], seats[-1]])
        if other and other.is_whole and _outcome(other.question.read()) != _outcome(reading.question.read()):
            first = answers.get(0)
            if first is None:
                return reading._replace(
                    question=Question(scene=reading.question.scene), unsaid=Unsaid("seating", 0)
                )
            return (
                seated([first, *(seat for seat in seats if seat != first)]) if first != seats[-1] else reading
            )
    return reading


def _is_general(words: list[Word], reading: Reading) -> bool:
    """One card, and a question that goes beyond whether it works, is for an entry to answer."""
    cards = [word for word in words if word.part is Part.CARD]
    later = {word.part for word in words if cards and word.at > cards[0].at}
    goes_on = not later.isdisjoint((Part.UNKNOWN, Part.OFF_TOPIC, Part.ACCEPT, Part.SEND, Part.NOT))
    if not cards:
        return bool(reading.unread)
    return len(cards) == 1 and goes_on and not reading.question.read().sent


def _may_turn_on_seating(question: Question) -> bool:
    return any(len(step.plays) > 1 for step in question.steps if isinstance(step, c.Declare))
