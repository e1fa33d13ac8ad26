"""What the shared rules say, and on whose authority. The editions' rulebooks cover different things."""

from typing import NamedTuple

from rules.core.model import Argument, Note, Refusal, Source, note


class Cited(NamedTuple):
    code: str
    source: Source | None = None
    entry: str | None = None

    def note(self, **args: Argument) -> Note:
        return note(self.code, self.source, self.entry, **args)

    def refusal(self, **args: Argument) -> Refusal:
        return Refusal(self.code, self.source, self.entry, **args)


class Citations(NamedTuple):
    """The defaults are the 81-card box's. None says nothing."""

    # Sending
    one_send: Cited = Cited("fs.one_send", "table", "sends-per-turn")
    must_send: Cited = Cited("fs.must_send", "table", "sends-per-turn")
    needs_another: Cited = Cited("fs.direct_needs_another", "community", "sending")
    intel_put: Cited = Cited("fs.intel_put")
    nothing_travelling: Cited = Cited("fs.nothing_travelling", "reading", "sending")
    reached: Cited = Cited("fs.reached", "community", "sending")
    came_back: Cited | None = Cited("fs.came_back", "rules", "unwanted-intel")
    locked: Cited = Cited("fs.locked_must_accept", "community", "lock")
    # Where a seat says that it accepts
    accepts: Cited = Cited("zl.accepts", "rules", "accepting")
    accepted_already: Cited = Cited("zl.accepted_already", "rules", "accepting")
    no_taking_back: Cited | None = None  # None if not even the table can let a seat take that back
    # Cards and skills
    not_declared: Cited = Cited("fs.not_declared_skill", "rules", "automatic-skills")
    no_such_aim: Cited = Cited("fs.no_such_aim", "rules", "counter")
    nothing_to_counter: Cited = Cited("fs.nothing_to_counter", "reading")
    triggered: Cited = Cited("fs.triggered", "rules", "automatic-skills")
    please_reveal: Cited = Cited("fs.please_reveal")
    skill_effect: str = "fs.skill_effect"
    # What a receipt would do
    faction_wins: Cited = Cited("ask.faction_wins", "community", "win-before-skills")
    if_faction: Cited = Cited("ask.if_faction", "community", "win-before-skills")
    hidden_mission: Cited = Cited("ask.hidden_mission", "rules", "mission")
    last_player: Cited = Cited("ask.last_player", "community", "last-standing")
    if_last_faction: Cited = Cited("ask.if_last_faction", "community", "last-standing")
