"""A ruling in two lines: who gets what, and why."""

import itertools
from collections.abc import Mapping
from typing import NamedTuple

from companion.games.intel.sentences.reading import Reading
from companion.games.intel.sentences.story import SAY_IT, TALLY
from companion.text import Text
from rules.core.model import Note, SeatId, Source
from rules.intel import commands as c
from rules.intel.ask.judging import judge
from rules.intel.ask.question import Analysis, Question
from rules.intel.box import count
from rules.intel.play import Resolved, play_name
from rules.intel.referee import travel

Names = Mapping[SeatId, str]
# In the code of the note that best explains each.
CAUSES = {"wins": ("declare", "win"), "dies": ("killed", "died", "dying"), "dying": ("dying",)}


class Verdict(NamedTuple):
    headline: str
    why: str
    source: Source = "rules"


def _explained(t: Text, headline: str, notes: list[Note], names: Names) -> Verdict:
    sentences = [t.note(each, names) for each in notes]
    why = (
        t("fs.verdict.so", cause=sentences[0], effect=sentences[1]) if len(notes) > 1 else "".join(sentences)
    )
    return Verdict(headline, why, (notes and notes[0].source) or "rules")


def _refused(t: Text, question: Question, analysis: Analysis, refusal: Note, names: Names) -> Verdict:
    step = None if analysis.refused_step is None else question.steps[analysis.refused_step]
    flight, headline = analysis.answer.state.flight, t("fs.illegal")
    if isinstance(step, c.Declare):
        play = next((each for each in step.plays if each.by == refusal.args.get("who")), step.plays[0])
        headline = t("fs.verdict.may_not", name=names[play.by], card=play_name(question.scene.box, play))
    elif isinstance(step, c.Decline) and flight:
        headline = t("fs.verdict.must_take", name=names[flight.at])
    return _explained(t, headline, [refusal], names)


def _is_beaten(analysis: Analysis, play: Resolved) -> bool:
    """It took effect, only for a later card to undo it."""
    edition, box = analysis.start.edition, analysis.start.box
    return any(play in stack and play.index in edition.beaten(box, stack) for stack in analysis.answer.stacks)


def _reasons(analysis: Analysis, main: Resolved | None) -> list[Note]:
    """What the play did, after the answer or the seating that decided that."""
    notes = [each for each in analysis.answer.notes if each.source]
    if main is None or _is_beaten(analysis, main):
        return (notes or list(analysis.answer.notes))[-1:]
    about = main.play.by, play_name(analysis.start.box, main.play)
    runs = itertools.groupby(notes, lambda each: (each.args.get("who"), each.args.get("name")) == about)
    own = [next(run) for is_about, run in runs if is_about][-1:] or notes[-1:]
    if main.play.card == "bribe":
        own = [each for each in notes if each.code == "dz.bribe_is_capped"][-1:] or own
    causes = [
        each for each in notes if each.code == "fs.countered" or each.entry in ("simultaneous", "no-stack")
    ]
    cause = [each for each in causes if each not in own][-1:]
    is_told = cause and (cause[0].args.get("whom"), cause[0].args.get("aimed")) == about
    return cause if is_told and main.outcome == "cancelled" else [*cause, *own]


def _fate(t: Text, analysis: Analysis, names: Names) -> Verdict | None:
    """A win or a death that is certain matters more than where the intel is."""
    start, ruling = analysis.start, analysis.answer
    if analysis.receipt:
        ruling = judge(ruling.state, [analysis.receipt.step])
    state, notes = ruling.state, [each for each in ruling.notes if each.source]
    fates = {
        "wins": [each.seat for each in state.wins if each not in start.wins],
        "dies": [each.seat for each in state.players if not each.alive and start.player(each.seat).alive],
        "dying": [seat for seat in state.dying if seat not in start.dying],
    }
    for fate, seats in fates.items():
        if seats:
            about = [each for each in notes if each.args.get("who") in seats]
            about = [each for cause in CAUSES[fate] for each in about if cause in each.code]
            headline = t(f"fs.verdict.{fate}", names=t.listing([names[seat] for seat in seats]))
            return _explained(t, headline, about[:1] or notes[-1:], names)
    return None


def verdict(t: Text, question: Question, analysis: Analysis, names: Names) -> Verdict:
    answer, edition = analysis.answer, question.scene.edition
    state, at = answer.state, analysis.intel_at
    if analysis.needs_place:
        return Verdict(t("fs.verdict.where"), t("fs.verdict.where_why"))
    if answer.refusal:
        return _refused(t, question, analysis, answer.refusal, names)
    if fate := _fate(t, analysis, names):
        return fate
    in_order = [each for stack in answer.stacks for each in sorted(stack, key=lambda each: each.index)]
    cards = [each for each in in_order if not edition.is_answer(state, each.play)] or in_order
    moving = [each for each in cards if edition.moment_of(state, each.play) in edition.moments_with_intel]
    was_declined = question.steps[-1:] == (c.Decline(),)
    is_sent_last = any(isinstance(step, c.Send | c.SayAccept | c.Decline) for step in question.steps[-1:])
    if at and state.flight and (moving or is_sent_last or analysis.receipt or not cards):
        worked = (
            each for each in moving if each.outcome == "done" and at in (each.play.by, each.play.target)
        )
        main = None if was_declined else [None, *moving[-1:], *worked][-1]
        is_theirs = analysis.receipt or state.flight.accepted or travel.why_must_accept(state, state.flight)
        is_taken = main and main.outcome == "done" and edition.takes_intel(state, main.play)
        headline = t("fs.verdict.gets" if is_theirs or is_taken else "fs.ask.intel_at", name=names[at])
        if analysis.receipt and not main:
            return Verdict(
                headline, t("fs.verdict.received", name=names[at], intel=t.term(analysis.receipt.intel))
            )
        return _explained(t, headline, _reasons(analysis, main), names)
    if not cards:
        return _explained(t, t("fs.verdict.allowed"), list(answer.notes[-1:]), names)
    main = (moving or cards)[-1]
    outcome = "beaten" if _is_beaten(analysis, main) else main.outcome
    headline = t(f"fs.verdict.{outcome}", name=names[main.play.by], card=play_name(state.box, main.play))
    said = _explained(t, headline, _reasons(analysis, main), names)
    place = at and t("fs.verdict.and", why=said.why.rstrip("。."), place=t("fs.ask.intel_at", name=names[at]))
    return said._replace(why=place or said.why)


def remarks(t: Text, question: Question, analysis: Analysis, names: Names) -> list[str]:
    """The order of any skills, and all that was taken for granted."""
    sent, start, lines = analysis.sent, analysis.start, []
    skills = [
        t("fs.verdict.skill", name=names[each.seat], skill=start.box.skill(each.skill).name)
        for each in analysis.answer.triggers
    ]
    if skills:
        lines.append(t("fs.verdict.skills", skills=" → ".join(skills)))
    own_cards = {card.id: card.name for card in start.box.own_cards}
    worked = (each.play.card for each in analysis.answer.resolved if each.outcome == "done")
    lines += [
        t("fs.verdict.by_hand", card=own_cards[each]) for each in dict.fromkeys(worked) if each in own_cards
    ]
    if question.turn is None and start.turn != question.scene.turn:
        lines.append(t("fs.ask.assumed_turn", name=names[start.turn]))
    if sent and sent.assumed and sent.later:
        lines.append(t("fs.ask.assumed_send", name=names[start.turn]))
    if question.assumes_true_intel:
        lines.append(t("fs.ask.assumed_true"))
    for seat in question.targets() if question.assumes_counts else ():
        if seat not in question.black:
            black = count(start.player(seat).intel, "black")
            lines.append(t(f"fs.ask.assumed_{'black' if black else 'intel'}", name=names[seat], count=black))
    return lines


def as_asked(t: Text, said: Verdict, analysis: Analysis, reading: Reading | None) -> Verdict:
    """A sentence that asks about a death, a win or declining has that answered in the headline."""
    if not reading or analysis.answer.refusal or analysis.needs_place or _fate(t, analysis, reading.names):
        return said
    story = reading.story
    takers = [analysis.start.player(each.who) for each in story.gains if each.who]
    is_known = all(
        each.seat in story.identities and (each.identity != "drifter" or each.character or each.mission)
        for each in takers
    )
    if story.asks_win and takers and is_known:
        return said._replace(headline=t("fs.verdict.no_win"))
    if story.fate and not story.asks_win:
        return said._replace(headline=t("fs.verdict.no_death"))
    last = story.events[-1] if story.events else None
    if (
        last
        and last.who
        and last.kind == "decline"
        and analysis.script[-1:] == (c.Decline(),)
        and story.asks_leave
    ):
        return Verdict(t("fs.verdict.may_decline", name=reading.names[last.who]), said.headline)
    return said


def asides(t: Text, question: Question, reading: Reading | None) -> list[str]:
    """What else the sentence asks, what was guessed, and any words that were passed over."""
    if reading is None or not reading.is_whole:
        return []
    story, names, lines = reading.story, reading.names, []
    if story.asks_order:
        state = question.so_far().state
        note = state.edition.priority_note(state)
        lines += [t.note(note, names)] if note else []
    if story.assumes_round:
        lines.append(t("fs.guessed.round"))
    lines += [
        t(f"fs.guessed.{unsaid.what}", word=unsaid.about, name=names[seat])
        for unsaid, seat in reading.guesses
    ]
    if reading.skipped:
        lines.append(t("fs.unread.skipped", words=t.listing(list(reading.skipped))))
    return lines


def doubt(t: Text, reading: Reading) -> Verdict:
    """In place of a ruling, for a sentence that wasn't read whole."""
    if unsaid := reading.unsaid:
        name = reading.names[unsaid.seat] if unsaid.seat else ""
        advice = "tally_example" if unsaid.what == TALLY else "say_it" if unsaid.what in SAY_IT else "why"
        foul = unsaid.foul and t("fs.unsaid.foul", reason=t.note(unsaid.foul, reading.names))
        why = foul or t(f"fs.unsaid.{advice}")
        return Verdict(t(f"fs.unsaid.{unsaid.what}", word=unsaid.about, name=name), why)
    return Verdict(t("fs.unread.title", words=t.listing(list(reading.unread[:3]))), t("fs.unread.why"))
