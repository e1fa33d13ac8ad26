"""Takes out of a sentence what holds all through it, wherever it is said: who is on which side, or dead."""

import re
from dataclasses import replace
from typing import NamedTuple

from companion.games.intel.sentences.senses import END
from companion.games.intel.sentences.story import Unread
from companion.games.intel.sentences.words import Part, Word, clauses_of, parts_of, spoken, without
from rules.core.model import SeatId

NAMED = (Part.PERSON, Part.ME)
# Over the parts of the words that aren't filler.
DENIED = re.compile(r"(?:(?<![^,])P+[+]?)?[!N][uH]?I'?")
SIDE = re.compile(r"(?:(?<![^,])&?P(?:&?P)*|P(?:&P)*)[+E'f]*I'?|I'?(?:&?P(?:&P)*)?")
MATES = re.compile(r"P(?:&P)*&?P'?\$|(?:P'?)?\$H?P(?:&?P)*")
DEAD = re.compile(r"(?<![^,])(P(?:&?P)*),?<?(?:nc)?L(?![Q!c])")


class Side(NamedTuple):
    who: Word
    identity: Word


def _topic(heard: list[Word]) -> list[Word]:
    """Whoever began the latest clause that begins with a name."""
    named = (heard[each.start()] for each in re.finditer("(?<![^,])P", parts_of(heard)))
    return [word for word in named if word.part in NAMED][-1:]


def _people(words: list[Word]) -> list[Word]:
    return [word for word in words if word.part in NAMED]


def without_sides(words: list[Word]) -> tuple[list[Word], list[Side]]:
    """The first of those who are named stays, since the sentence may go on about them."""
    sides: list[Side] = []
    while found := DENIED.search(parts_of(heard := spoken(words))):
        words = without(words, heard[slice(*found.span())])
    for found in SIDE.finditer(parts := parts_of(heard := spoken(words))):
        told = heard[slice(*found.span())]
        people, identity = _people(told), next(word for word in told if word.part is Part.IDENTITY)
        is_asked_about = not people and re.match("[mLQ]", parts[found.end() :])
        goes_on = told[0].part is Part.HIM or told[0].text in "和跟与與同"  # 老王两红，和阿杰是潜伏
        is_of_topic = (goes_on or not people) and not is_asked_about
        topic = _topic(heard[: found.start()]) if is_of_topic else []
        if is_of_topic and (not topic or (told[0].part is Part.HIM and topic[0].text == "我")):
            raise Unread(*told)
        sides += [Side(who, identity) for who in (*topic, *people)]
        words = [word for word in words if word not in told or (word in people[:1] and not topic)]
    factions = [side for side in sides if not side.identity.value.startswith("drifter")]
    while factions and (found := MATES.search(parts_of(heard := spoken(words)))):
        told = heard[slice(*found.span())]
        known = {each.value for each in (*_people(told), *_topic(heard[: found.start()]))}
        faction = next((side for side in factions if side.who.value in known), factions[0])
        sides += [faction._replace(who=who) for who in _people(told)]
        words = [word for word in words if word not in told or word in _people(told)[-1:]]
    return words, sides


def without_the_dead(words: list[Word]) -> tuple[list[Word], set[SeatId], Word | None]:
    """Those who are said to have died before anything else happened, and the word that says so."""
    heard = [word for word in spoken(words) if word.value != "last_turn"]
    found = DEAD.search(parts := parts_of(heard))
    if not found or (died := heard[found.end() - 1]).value != "dead":
        return words, set(), None
    people = heard[slice(*found.span(1))]
    people = people[-1:] if any(word.part is Part.YOU for word in people) else people  # 我旁边的老王
    dead = {word.value for word in people if word.part is Part.PERSON}
    told = [word for word in words if people[0].at <= word.at <= died.at]
    is_long_ago = any(word.value in ("early", "last_turn") or word.part is Part.EARLIER for word in told)
    others = [word for word in heard[: found.start()] if word.part is Part.PERSON]
    may_be_news = Part.COLOUR in parts and (not dead or not dead.isdisjoint(each.value for each in others))
    if found.start() and (may_be_news or not is_long_ago):
        return words, set(), None
    if not dead:
        raise Unread(died)
    stays = people[:1] * (len(dead) == 1)
    return without(words, told, stays), dead, died


def _is_fate_talk(parts: str, earlier: str) -> bool:
    if re.search("[VkYarfsSd]", parts) or not re.search("[cyY]", earlier):
        return False
    asks = (
        re.search("[Qm]|L!L", parts)
        and re.search("L|(?<![!N])y|c", parts)
        and re.search("[arVo]|nc.*nc", earlier)
    )
    return bool(asks or (re.fullmatch("[^coytHN]*L[^coytHN]*", parts) and not re.search("P.*L&", parts)))


def without_fate_talk(words: list[Word]) -> list[Word]:
    """Of 他说他赢了, and 这算三黑濒死吗, all that counts is that a life or a win is in question."""
    kept: list[Word] = []
    for clause in clauses_of(words):
        if _is_fate_talk(parts_of(spoken(clause)), parts_of(kept)):
            fates = (word for word in clause if word.part in (Part.FATE, Part.DYING))
            clause = [*(replace(word, part=Part.FATE) for word in fates), END]
        kept += clause
    return kept
