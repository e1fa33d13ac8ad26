"""A box's `Editor`, for its `Pack`."""

from dataclasses import dataclass
from functools import partial

from companion.games.intel.editing import edits_file
from companion.games.intel.editing.edited import edited_box
from companion.games.intel.editing.edits import Editing
from companion.games.intel.editing.stored import Edits
from companion.games.intel.editing.summary import summary
from companion.packs.pack import PACKS, Editor


@dataclass(frozen=True)
class BoxEditor(Editor[Edits]):
    editing: Editing


def editor_for(editing: Editing) -> BoxEditor:
    design = editing.design
    read, write = partial(edits_file.read, Editing(design, is_import=True)), partial(edits_file.write, design)
    return BoxEditor(Edits, partial(edited_box, design), read, write, partial(summary, design), editing)


def editing_of(game: str) -> Editing:
    editor = PACKS[game].editor
    assert isinstance(editor, BoxEditor)
    return editor.editing
