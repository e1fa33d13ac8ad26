"""A sentence as a question for the referee, or else the one thing to ask, or the words that weren't read."""

import itertools
import re
from collections.abc import Mapping
from typing import NamedTuple

from companion.games.intel.sentences.attempt import outcome
from companion.games.intel.sentences.guesses import Guess, Guesser
from companion.games.intel.sentences.senses import END, NEIGHBOURS, in_context
from companion.games.intel.sentences.story import ADJACENT, APART, TALLY, Story, Unread, Unsaid
from companion.games.intel.sentences.strangers import strangers
from companion.games.intel.sentences.talk import without_talk
from companion.games.intel.sentences.words import Part, Sentence, Word, looks_like_name, parts_of, spoken
from companion.lookup.library import MAX_QUERY
from companion.text import Text
from rules.core.model import SeatId
from rules.intel import commands as c
from rules.intel.ask.question import Question
from rules.intel.ask.scenes import blank_scene
from rules.intel.box import Box
from rules.intel.edition import Edition
from rules.intel.state import State

NEXT_TO = -3  # where the answer to "do they sit side by side" is kept
MOST_CARDS = 16  # that one sentence names, which keeps an answer quick
MOST_SEATS = 9
TELLING = (Part.CARD, Part.DECLINE, Part.ALL_DECLINE, Part.ACCEPT, Part.RECEIVED, Part.UNSAVED, Part.THIRD)

LATELY = ("已经", "已經", "这回合", "這回合", "刚才", "剛才", "还想", "還想", "早就")  # and so at this table
ASKS_MEANING = re.compile(
    "(是|什[么麼]|啥)意思|是(什[么麼]|啥)|怎[么麼]用|[区區差][别別]|what (is|does)", re.IGNORECASE
)
DOING = (Part.USES, Part.VAGUE, Part.SAME, Part.SEND, Part.METHOD, Part.UNKNOWN, Part.OFF_TOPIC)


class Reading(NamedTuple):
    """`question` is blank while anything is unsaid or unread."""

    question: Question
    names: Mapping[SeatId, str]
    unsaid: Unsaid | None = None
    unread: tuple[str, ...] = ()
    skipped: tuple[str, ...] = ()  # unknown words that seemed to change nothing
    guesses: tuple[Guess, ...] = ()
    story: Story = Story()

    @property
    def is_whole(self) -> bool:
        return not self.unsaid and not self.unread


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
    tells = tells or re.search("[ar][^Q]*[cL]|[nH] *c.*L|L.*I.*L|yY?", parts_of(words))
    return (Part.PERSON in parts and bool(tells)) or _tells_of_nameless(words)


def _tells_of_nameless(words: list[Word]) -> bool:
    """有人截获了，归谁 asks about this table, and not what anyone may do."""
    told = "".join(word.part + "了" * word.text.endswith("了") for word in words).replace(Part.FILLER, "")
    has_happened = re.search("2=?(u?V了|u了V)|[123]u?V.*[123]u?V", told) and not re.search(
        "[!N]|m[^Q@]*V", told
    )
    return bool(has_happened) and any(
        word.part is Part.ASKS and re.search("[谁誰]", word.text) for word in words
    )


def _deeds(words: list[Word]) -> list[Word]:
    """What two people are said to have done, where no card is named."""
    heard = [word for word in words if word.part not in (Part.FILLER, Part.AGAIN)]
    deeds = {
        who.value: deed
        for who, deed in itertools.pairwise(heard)
        if who.part is Part.PERSON and deed.part in DOING
    }
    return list(deeds.values()) if len(deeds) > 1 else []


def _read(
    words: list[Word],
    blank: Question,
    names: Mapping[SeatId, str],
    me: SeatId | None,
    answers: Mapping[int, str],
) -> Reading | None:
    is_comparison = any(word.value == "differs" for word in words)
    if is_comparison or not _is_argument(words := without_talk(words)):
        return None
    if too_many := [word for word in words if word.part is Part.CARD][MOST_CARDS:]:
        return Reading(blank, names, unread=(too_many[0].text + "…",))
    try:
        (story, question, *_), guesses, left_out = Guesser(blank, me).read(words, answers)
    except Unsaid as unsaid:
        return Reading(blank, names, unsaid=unsaid)
    except Unread as unread:
        return Reading(blank, names, unread=_passages(unread.args))
    if question.is_blank:
        cards = tuple([word for word in words if word.part is Part.CARD] or _deeds(words))
        cards = cards or tuple(word for word in words if word.part in (Part.CHARACTER, Part.IDENTITY))
        return Reading(blank, names, unread=_passages(cards)) if cards else None
    return Reading(
        question,
        names,
        skipped=_passages((*story.skipped, *(word for word in left_out if word.part is not Part.STOP))),
        guesses=guesses,
        story=story,
    )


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
    if not reading and Part.FATE in parts_of(words) and any(word.text != "我" for word in players):
        return Reading(blank, names, unsaid=TALLY)
    if players and things and not ASKS_MEANING.search(text):
        return reading or Reading(blank, names, unread=_passages(things))  # no entry knows these players
    # About characters alone, a question that the grammar can't follow is on their skills, and has an entry.
    parts = parts_of(words)
    only_tells = not re.search("[Qm]" if Part.CARD in parts else "[Qm!g]", parts)
    is_report = only_tells or _tells_of_nameless(words) or any(word.text in LATELY for word in words)
    is_report = is_report or bool(re.match("[^Qm,]*P[^Qm,]*,[^Qm]*[PV][^Qm]*,", parts))  # two clauses of news
    is_report = is_report or bool(re.search("P.*([ar].*[coL]|[no] *c|I).*[LQy]", parts))
    has_happened = re.search("P[^Qm,]*[VsSar][^Qm,]*[Qm,]", parts) and re.search("了|ed\\b", text)
    is_report = is_report or bool(has_happened and reading and reading.unsaid)
    if not players and re.fullmatch("[^,]*k[^,]*m[^,]*", parts):
        return None  # 小白收买能拿带锁的情报吗
    return reading if players or is_report or (reading and reading.is_whole) else None


def _name_skills(words: list[Word], scene: State) -> None:
    """用技能 says which, of a face-up character that has only one to play."""
    heard = [word for word in words if word.part not in (Part.FILLER, Part.AGAIN) or word.value == "skill"]
    for found in re.finditer("PuP?'? (?![ ,]*[Vk])", parts_of(heard)):
        who, word = heard[found.start()], heard[found.end() - 1]
        character = who.part is Part.PERSON and scene.character_of(scene.player(who.value))
        skills = [each.id for each in (character.skills if character else ()) if each.kind == "declared"]
        if len(skills) == 1:
            word.part, word.value = Part.CARD, f"skill:{skills[0]}"
            for between in heard[found.start() + 2 : found.end() - 1]:
                between.part = Part.FILLER


def _is_of_speaker(words: list[Word]) -> bool:
    """我出了增援，自己又识破 tells of two things that have been done."""
    told = "".join(word.part + "了" * word.text.endswith("了") for word in words).replace(Part.FILLER, "")
    return (
        bool(re.search("1[+]?(u了V|[Var]了).*[14+][u了]*[HV]|@1.*1[+]u了V", told))
        and Part.CHARACTER not in told
    )


def read_without_table(
    text: str, edition: Edition, box: Box, t: Text, answers: Mapping[int, str] = {}
) -> Reading | None:
    """The people sit in the order in which they are named, after a sender who is none of them."""
    if len(text) > MAX_QUERY:
        return None
    sentence = Sentence(text, edition.id, box)
    people = strangers(sentence)
    if not people and not _is_of_speaker(sentence.as_spelt()):
        return None
    words = sentence.words({name: name for name in people or ["我"]})
    for word in words:
        if word.part is Part.YOU and word.value in NEIGHBOURS:
            word.value = "neighbour"  # nobody knows on which side they sit
    characters: dict[SeatId, str] = {}
    for before, word in itertools.pairwise([END, *words]):
        told = parts_of([each for each in spoken(words) if each.at < word.at])
        is_apposed = before.part is Part.PERSON or before.text in ("是", "is") or told.endswith("Pf")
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
    takers = [
        who
        for who, verb in itertools.pairwise(spoken(words))
        if (who.part, who.value) == (Part.YOU, "anyone") and verb.part is Part.ACCEPT
    ]
    if len(takers) == 1 and seats[-2] not in named:  # 有人要收 is none of those who are named
        takers[0].part, takers[0].value = Part.PERSON, seats[-2]

    def seated(order: list[SeatId]) -> Reading | None:
        scene = blank_scene(edition, box, order)
        blank = Question(scene=scene, assumes_counts=True, characters=characters, other_turns=tuple(order))
        return _read(words, blank, {seat: seat for seat in order}, me, answers)

    reading = seated(seats)
    if reading and (_is_general(words, reading) if people else not reading.is_whole):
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
        if other and other.is_whole and outcome(other.question.read()) != outcome(reading.question.read()):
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
