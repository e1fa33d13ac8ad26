"""What a question on life or victory has to tell: an intel that was taken, and for a win, by which side."""

from collections.abc import Mapping

from companion.games.intel.sentences.story import MISSION, TALLY, Story, Unsaid
from rules.intel.ask.question import Question
from rules.intel.box import DECISIVE, IDENTITIES

SIDE = -7  # where the answer is kept


def check_told(story: Story, blank: Question) -> None:
    is_dying = any(each.kind == "dying" for each in story.events)
    is_enough = story.gains or (is_dying and (story.missions or not story.asks_win))
    if (story.fate or story.missions) and not is_enough:
        raise Unsaid(TALLY)
    takers = {each.who for each in story.gains if each.who}
    is_uncounted = takers and takers.isdisjoint(seat for seat, _ in story.counts)
    if story.fate and is_uncounted and blank.assumes_counts and not (is_dying or story.asks_win):
        raise Unsaid(TALLY)


def add_side(story: Story, blank: Question, answers: Mapping[int, str]) -> None:
    """Of whoever may have won. A real table isn't asked for a secret, and gets a ruling with an "if"."""
    last, scene = story.gains[-1] if story.gains else None, blank.scene
    if not (story.asks_win and blank.assumes_counts and last and last.who and last.value != "black"):
        return
    if not story.counts:
        raise Unsaid(TALLY)
    if (who := last.who) not in story.identities:
        terms = tuple(map(scene.term, IDENTITIES))
        if SIDE not in answers:
            raise Unsaid("side", SIDE, options=terms, seat=who)
        story.identities[who] = IDENTITIES[terms.index(answers[SIDE])]
    has_mission = who in (*story.missions, *story.characters) or scene.player(who).character
    true = sum(count for (seat, colour), count in story.counts.items() if seat == who and colour != "black")
    if story.identities[who] == "drifter" and not has_mission and true + 1 < 2 * DECISIVE:
        raise Unsaid(MISSION)
