"""A sentence as a question for the referee, or else the one thing to ask, or the words that weren't read."""

import itertools
import re
from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple, cast

from companion.games.intel.sentences.doubts import Doubts
from companion.games.intel.sentences.grammar import Parser
from companion.games.intel.sentences.senses import NEIGHBOURS, in_context
from companion.games.intel.sentences.skill_talk import spelt_out
from companion.games.intel.sentences.story import ADJACENT, APART, Story, Unread, Unsaid
from companion.games.intel.sentences.strangers import strangers
from companion.games.intel.sentences.talk import without_talk
from companion.games.intel.sentences.telling import Telling
from companion.games.intel.sentences.words import Part, Sentence, Word, looks_like_name, parts_of
from companion.lookup.library import MAX_QUERY
from companion.text import Text
from rules.core.model import Refusal, SeatId
from rules.intel import commands as c
from rules.intel.ask.question import Analysis, Question
from rules.intel.ask.scenes import blank_scene
from rules.intel.box import DECISIVE, Box, Colour
from rules.intel.edition import Edition
from rules.intel.state import State

METHOD = -2  # where the answer to "how was it sent" is kept
NEXT_TO = -3  # and to "do they sit side by side"
MOST_CARDS = 16  # that one sentence names, which keeps an answer quick
MOST_SEATS = 9
TELLING = (Part.CARD, Part.DECLINE, Part.ALL_DECLINE, Part.ACCEPT, Part.RECEIVED, Part.UNSAVED, Part.THIRD)

LATELY = ("已经", "已經", "这回合", "這回合", "刚才", "剛才", "还想", "還想", "早就")  # and so at this table
ASKS_MEANING = re.compile("(是|什[么麼]|啥)意思|是(什[么麼]|啥)|怎[么麼]用|what (is|does)", re.IGNORECASE)
DOING = (Part.USES, Part.VAGUE, Part.SAME, Part.SEND, Part.METHOD, Part.UNKNOWN, Part.OFF_TOPIC)


class Reading(NamedTuple):
    """`question` is blank while anything is unsaid or unread."""

    question: Question
    names: Mapping[SeatId, str]
    unsaid: Unsaid | None = None
    unread: tuple[str, ...] = ()
    skipped: tuple[str, ...] = ()  # unknown words that seemed to change nothing
    asks_order: bool = False  # of those who may respond to the plays, before they resolve

    @property
    def is_whole(self) -> bool:
        return not self.unsaid and not self.unread


def _outcome(analysis: Analysis) -> object:
    answer = analysis.answer
    plays = [(each.play.by, each.outcome) for each in answer.resolved]
    return (True,) if answer.refusal else (plays, analysis.intel_at)


def _told(blank: Question, story: Story, answers: Mapping[int, str]) -> Telling:
    edition, question = blank.scene.edition, blank.but(turn=story.turn or blank.turn)
    question = question.but(
        face_up=(*story.face_up, *story.long_up), identities=story.identities, missions=story.missions
    )
    question = question.but(
        used=tuple(story.used), **{name: tuple(seats) for name, seats in story.limits.items()}
    )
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
        for method in methods[1:]:
            other = Telling(question, story, answers, str(method))
            try:
                other.told()
            except Unread:
                continue  # it can't have been sent that way
            if _outcome(other.analysis) != _outcome(first.analysis):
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


def _is_argument(words: list[Word]) -> bool:
    """Someone is named, and plays, answers or sends."""
    parts = {word.part for word in (*words, *in_context(words))}
    is_sent_to = re.search("P[^P]*[SM]>?P", parts_of(words).replace(Part.FILLER, ""))
    asks_where = Part.METHOD in parts and any(word.value == "where" for word in words)
    people = {word.value for word in words if word.part is Part.PERSON}
    is_of_table = len(people) > 1 and not parts.isdisjoint((Part.TURNED_OVER, Part.COLOUR, Part.TURN))
    tells = is_of_table or parts.intersection(TELLING) or is_sent_to or asks_where or _deeds(words)
    return (Part.PERSON in parts and bool(tells)) or _tells_of_nameless(words)


def _tells_of_nameless(words: list[Word]) -> bool:
    """有人截获了，归谁 asks about this table, and not what anyone may do."""
    parts = "".join(word.part for word in words if word.part is not Part.FILLER or word.text == "了")
    has_happened = re.search("2=?u? ?V |[13]u?V.*[13]u?V", parts) and Part.MODAL not in parts
    return bool(has_happened) and any(
        word.part is Part.ASKS and re.search("[谁誰]", word.text) for word in words
    )


def _deeds(words: list[Word]) -> list[Word]:
    """What two people are said to have done, where no card is named."""
    spoken = [word for word in words if word.part not in (Part.FILLER, Part.AGAIN)]
    deeds = {
        who.value: deed
        for who, deed in itertools.pairwise(spoken)
        if who.part is Part.PERSON and deed.part in DOING
    }
    return list(deeds.values()) if len(deeds) > 1 else []


def _without_the_dead(words: list[Word], blank: Question) -> tuple[list[Word], Question]:
    """Those who are said to have died before anything else happened. A real table knows better."""
    parts = parts_of(
        [replace(word, part=Part.FILLER) if word.value == "last_turn" else word for word in words]
    )
    found = re.search("(?<![^, ])P(?:&?P)* *(L)(?! *[Q!c])", parts)
    if not found or words[found.start(1)].value != "dead":
        return words, blank
    told, scene = words[found.start() : found.end()], blank.scene
    is_first = not parts[: found.start()].strip(" ,")
    if not is_first and (
        Part.COLOUR in parts or all(word.value not in ("early", "last_turn") for word in told)
    ):
        return words, blank
    dead = {word.value for word in told if word.part is Part.PERSON}
    is_news = any(scene.player(seat).alive for seat in dead)
    if not dead or scene.turn in dead or (is_news and not blank.assumes_counts):
        raise Unread(told[-1])
    players = tuple(each.but(status="dead") if each.seat in dead else each for each in scene.players)
    rest = [*words[: found.start()], *told[:1] * (len(dead) == 1), *words[found.end() :]]
    return rest, blank.but(scene=scene.but(players=players)) if is_news else blank


def _read(
    words: list[Word],
    blank: Question,
    names: Mapping[SeatId, str],
    me: SeatId | None,
    answers: Mapping[int, str],
) -> Reading | None:
    if not _is_argument(words := without_talk(words)):
        return None
    if too_many := [word for word in words if word.part is Part.CARD][MOST_CARDS:]:
        return Reading(blank, names, unread=(too_many[0].text + "…",))
    try:
        words, blank = _without_the_dead(words, blank)
        story = Parser(spelt_out(words), blank.scene, me, answers).parse()
        told = _told(blank, story, answers)
        if not (question := told.question).is_blank:
            Doubts(words, story, question, told.analysis, told.causes, names, answers).check()
    except Unsaid as unsaid:
        return Reading(blank, names, unsaid=unsaid)
    except Unread as unread:
        return Reading(blank, names, unread=_passages(unread.args))
    except Refusal:  # more plays than a question holds, or by someone who can make none
        return Reading(blank, names, unread=(words[-1].text,))
    if question.is_blank:
        cards = tuple([word for word in words if word.part is Part.CARD] or _deeds(words))
        cards = cards or tuple(word for word in words if word.part in (Part.CHARACTER, Part.IDENTITY))
        return Reading(blank, names, unread=_passages(cards)) if cards else None
    return Reading(question, names, skipped=_passages(tuple(story.skipped)), asks_order=story.asks_order)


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
    for word in words:
        if word.part is Part.ME and "我" in seated and me == seated["我"] and word.value:
            word.part, word.value = Part.PERSON, me
    players = [word for word in words if word.part is Part.PERSON]
    things = tuple(
        word for word in words if word.part in (Part.CARD, Part.SKILL, Part.CHARACTER, Part.METHOD)
    )
    if not things and not re.search("[Qm]", parts_of(words)):  # news of the table, with no card in it
        things = tuple(word for word in words if word.part in (Part.INTEL, Part.TURN))
    faces = {each.character: each.seat for each in scene.players if each.character}
    for word in words:
        if word.part is Part.CHARACTER and word.value in faces:
            word.part, word.value = Part.PERSON, faces[word.value]
    _name_skills(words, scene)
    reading = _read(words, blank, names, me, answers)
    if players and things and not ASKS_MEANING.search(text):
        return reading or Reading(blank, names, unread=_passages(things))  # no entry knows these players
    # About characters alone, a question that the grammar can't follow is on their skills, and has an entry.
    parts = parts_of(words)
    only_tells = not re.search("[Qm]" if Part.CARD in parts else "[Qm!g]", parts)
    is_report = only_tells or _tells_of_nameless(words) or any(word.text in LATELY for word in words)
    is_report = is_report or bool(re.match("[^Qm,]*P[^Qm,]*,[^Qm]*[PV][^Qm]*,", parts))  # two clauses of news
    return reading if players or is_report or (reading and reading.is_whole) else None


def _name_skills(words: list[Word], scene: State) -> None:
    """用技能 says which, of a face-up character that has only one to play."""
    spoken = [word for word in words if word.part not in (Part.FILLER, Part.AGAIN) or word.value == "skill"]
    for found in re.finditer("PuP?'? (?![ ,]*[Vk])", parts_of(spoken)):
        who, word = spoken[found.start()], spoken[found.end() - 1]
        character = who.part is Part.PERSON and scene.character_of(scene.player(who.value))
        skills = [each.id for each in (character.skills if character else ()) if each.kind == "declared"]
        if len(skills) == 1:
            word.part, word.value = Part.CARD, f"skill:{skills[0]}"
            for between in spoken[found.start() + 2 : found.end() - 1]:
                between.part = Part.FILLER


def read_without_table(
    text: str, edition: Edition, box: Box, t: Text, answers: Mapping[int, str] = {}
) -> Reading | None:
    """The people sit in the order in which they are named, after a sender who is none of them."""
    if len(text) > MAX_QUERY:
        return None
    sentence = Sentence(text, edition.id, box)
    if not (people := strangers(sentence)):
        return None
    words = sentence.words({name: name for name in people})
    for word in words:
        if word.part is Part.YOU and word.value in NEIGHBOURS:
            word.value = "neighbour"  # nobody knows on which side they sit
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
    seats += [t("fs.ask.another_player")] * (len(seats) < MOST_SEATS - 1) + [t("fs.ask.the_sender")]
    if not set(named) <= set(seats):
        return None
    spoken = (word for word in words if word.part is not Part.FILLER)
    takers = [
        who for who, verb in itertools.pairwise(spoken) if who.value == "anyone" and verb.part is Part.ACCEPT
    ]
    if len(takers) == 1 and seats[-2] not in named:  # 有人要收 is none of those who are named
        takers[0].part, takers[0].value = Part.PERSON, seats[-2]

    def seated(order: list[SeatId]) -> Reading | None:
        scene = blank_scene(edition, box, order)
        blank = Question(scene=scene, assumes_counts=True, characters=characters, other_turns=tuple(order))
        return _read(words, blank, {seat: seat for seat in order}, me, answers)

    reading = seated(seats)
    if reading and _is_general(words, reading):
        return None
    refusal = reading.question.answer().refusal if reading and reading.is_whole else None
    if (
        reading
        and refusal
        and refusal.code == "dz.not_a_neighbour"
        and all(word.value != "apart" for word in words)
    ):
        holder, target = str(refusal.args["who"]), str(refusal.args["whom"])
        if NEXT_TO not in answers:
            unsaid = Unsaid("neighbours", NEXT_TO, target, (ADJACENT, APART))
            return reading._replace(question=Question(scene=reading.question.scene), unsaid=unsaid)
        if answers[NEXT_TO] == ADJACENT:
            return seated(_side_by_side(seats, holder, target))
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


def _side_by_side(seats: list[SeatId], one: SeatId, other: SeatId) -> list[SeatId]:
    """The sender, who is last, stays there."""
    fixed, moved = (other, one) if other == seats[-1] else (one, other)
    rest = [seat for seat in seats if seat != moved]
    rest.insert(rest.index(fixed), moved)
    return rest


def _is_general(words: list[Word], reading: Reading) -> bool:
    """One card, and a question that goes beyond whether it works, is for an entry to answer."""
    cards = [word for word in words if word.part is Part.CARD]
    later = {word.part for word in words if cards and word.at > cards[0].at}
    goes_on = not later.isdisjoint((Part.UNKNOWN, Part.OFF_TOPIC, Part.ACCEPT, Part.SEND, Part.NOT))
    names = {word.text for word in words if word.part is Part.PERSON and looks_like_name(word.text)}
    if sum(len(name) == 2 or name.isascii() or reading.is_whole for name in names) > 1:
        return False
    if not cards:
        return bool(reading.unread)
    is_familiar = any(word.text[0] in "老小阿" for word in words if word.part is Part.PERSON)
    if len(cards) == 1 and len(cards[0].text) == 1 and not is_familiar:
        return True  # 高铁票可以退吗 has a surname and a card's slang, and no more
    return len(cards) == 1 and goes_on and not reading.question.read().sent


def _may_turn_on_seating(question: Question) -> bool:
    return any(len(step.plays) > 1 for step in question.steps if isinstance(step, c.Declare))
