"""This box's written cases, for `companion judge` and the lookup's examples."""

from companion.games.fengsheng.box import printed_box
from companion.games.intel.judge.cases import Cases
from rules.fengsheng.ask import Question

cases = Cases(Question, printed_box)
