"""One way to read a sentence: its words, with an answer to each thing that it leaves open, as a question."""

from collections.abc import Mapping
from typing import NamedTuple, cast

from companion.games.intel.sentences.doubts import Doubts
from companion.games.intel.sentences.fates import add_side, check_told
from companion.games.intel.sentences.grammar import Parser
from companion.games.intel.sentences.skill_talk import spelt_out
from companion.games.intel.sentences.standing import without_fate_talk, without_sides, without_the_dead
from companion.games.intel.sentences.story import Event, Story, Unread, Unsaid
from companion.games.intel.sentences.telling import Telling
from companion.games.intel.sentences.words import Part, Word
from rules.core.model import Refusal, SeatId
from rules.intel import commands as c
from rules.intel.ask.question import Analysis, Question
from rules.intel.box import DECISIVE, Colour

METHOD = -2  # where the answer to "how was it sent" is kept


class Attempt(NamedTuple):
    story: Story
    question: Question
    analysis: Analysis
    refused: Event | None


def outcome(analysis: Analysis) -> object:
    """Equal for two readings that come to the same ruling."""
    answer = analysis.answer
    plays = [
        (each.play.by, each.outcome, each.outcome == "done" and each.play.target) for each in answer.resolved
    ]
    return bool(answer.refusal) or (plays, analysis.intel_at, analysis.needs_place, len(answer.state.living))


def _told(blank: Question, story: Story, answers: Mapping[int, str]) -> Telling:
    edition, question = blank.scene.edition, blank.but(turn=story.turn or blank.turn)
    question = question.but(
        face_up=(*story.face_up, *story.long_up), identities=story.identities, missions=story.missions
    )
    question = question.but(
        used=tuple(story.used), **{name: tuple(seats) for name, seats in story.limits.items()}
    )
    question = question.but(other_turns=()) if story.is_off_turn else question
    for seat, character in story.characters.items():
        question = question.with_character(seat, character)
    unlisted = {
        (seat, "black"): 0 for seat, _ in story.counts if blank.assumes_counts and not story.has_black
    }
    for (seat, colour), held in (unlisted | story.counts).items():
        question = question.with_count(seat, cast(Colour, colour), min(held, DECISIVE - (colour == "black")))
    said = story.method or answers.get(METHOD)
    said = edition.aimed_method if said == "direct" else said
    flight = blank.scene.flight
    methods = [said] if said in edition.methods else [flight.method] if flight else list(edition.methods)
    first = Telling(question, story, answers, str(methods[0]))
    if _travels_on(first.told()):
        is_aimed = any(
            each.kind == "at" and each.word.part in (Part.SEND, Part.SEND_TO) for each in story.events
        )
        for method in methods[1:]:
            other = Telling(question, story, answers, str(method))
            try:
                other.told()
            except Unread:
                continue  # it can't have been sent that way
            if outcome(other.analysis) != outcome(first.analysis):
                if is_aimed or method != edition.aimed_method:
                    raise Unsaid("method", METHOD, options=tuple(edition.methods))
                story.assumes_round = True
    return first


def _travels_on(question: Question) -> bool:
    """Whether the intel may move by its own method."""
    cards = {play.card for step in question.steps if isinstance(step, c.Declare) for play in step.plays}
    return c.Decline() in question.steps or not cards.isdisjoint(("lure", "send_back"))


def _with_dead(blank: Question, dead: set[SeatId], word: Word) -> Question:
    """A real table knows better."""
    scene = blank.scene
    if scene.turn in dead or (not blank.assumes_counts and any(scene.player(seat).alive for seat in dead)):
        raise Unread(word)
    players = tuple(
        each.but(status="dead") if each.seat in dead and each.alive else each for each in scene.players
    )
    return blank.but(scene=scene.but(players=players))


def attempt(words: list[Word], blank: Question, me: SeatId | None, answers: Mapping[int, str]) -> Attempt:
    """Raises `Unsaid` or `Unread`."""
    rest, sides = without_sides(words)
    rest, dead, died = without_the_dead(rest)
    blank = _with_dead(blank, dead, died) if died else blank
    try:
        story = Parser(spelt_out(without_fate_talk(rest)), blank.scene, me, answers).parse(sides)
        check_told(story, blank)
        add_side(story, blank, answers)
        told = _told(blank, story, answers)
    except Refusal:  # more plays than a question holds, or by someone who can make none
        raise Unread(words[-1]) from None
    question, analysis = told.question, told.analysis
    if not question.is_blank:
        Doubts(rest, story, question, analysis, told.causes, answers).check()
    step = analysis.refused_step
    return Attempt(story, question, analysis, None if step is None else told.causes[step])
