"""The present format. docs/hosting.md says what each table holds."""

FORMAT = 3
APPLICATION_ID = 0x43544331
# With auto_vacuum, the space that packing or deleting frees goes back to the disk.
SCHEMA = f"""
PRAGMA auto_vacuum = FULL;
BEGIN;
CREATE TABLE rooms (
    code TEXT PRIMARY KEY, room TEXT NOT NULL, touched REAL NOT NULL, idle REAL NOT NULL DEFAULT 0
);
CREATE INDEX rooms_by_time ON rooms (touched);
CREATE TABLE boxes (digest TEXT PRIMARY KEY, box BLOB NOT NULL);
CREATE TABLE rounds (
    id INTEGER PRIMARY KEY AUTOINCREMENT, code TEXT NOT NULL, club TEXT NOT NULL, game TEXT NOT NULL,
    box TEXT NOT NULL, started REAL NOT NULL, position INTEGER NOT NULL, names TEXT NOT NULL, result TEXT,
    ended REAL, correction TEXT
);
CREATE INDEX rounds_by_start ON rounds (club, started);
CREATE INDEX rounds_by_end ON rounds (club, ended, game);
CREATE INDEX rounds_by_table ON rounds (code, ended);
CREATE INDEX rounds_by_box ON rounds (box);
CREATE INDEX rounds_in_play ON rounds (id) WHERE result IS NULL;
CREATE TABLE steps (
    round INTEGER NOT NULL REFERENCES rounds ON DELETE CASCADE, number INTEGER NOT NULL,
    state TEXT NOT NULL, label TEXT, tells INTEGER NOT NULL, final INTEGER NOT NULL,
    PRIMARY KEY (round, number)
);
CREATE TABLE packed_steps (
    round INTEGER NOT NULL REFERENCES rounds ON DELETE CASCADE, first INTEGER NOT NULL, last INTEGER NOT NULL,
    steps BLOB NOT NULL, PRIMARY KEY (round, first)
);
CREATE TABLE log (
    id INTEGER PRIMARY KEY, code TEXT NOT NULL REFERENCES rooms ON DELETE CASCADE,
    round INTEGER REFERENCES rounds ON DELETE CASCADE, line TEXT NOT NULL
);
CREATE INDEX log_by_table ON log (code, id);
CREATE INDEX log_by_round ON log (round);
CREATE TABLE houses (club TEXT PRIMARY KEY, house TEXT NOT NULL);
CREATE TABLE replaced_houses (club TEXT PRIMARY KEY, house TEXT NOT NULL);
CREATE TABLE unreadable_houses (club TEXT NOT NULL, house TEXT NOT NULL);
CREATE TABLE drafts (
    code TEXT NOT NULL REFERENCES rooms ON DELETE CASCADE, device TEXT NOT NULL, draft TEXT NOT NULL,
    PRIMARY KEY (code, device)
);
CREATE TABLE notebooks (
    round INTEGER NOT NULL REFERENCES rounds ON DELETE CASCADE, seat TEXT NOT NULL, player INTEGER NOT NULL,
    data TEXT NOT NULL, passes_on INTEGER NOT NULL, shown INTEGER NOT NULL, writer TEXT
);
CREATE INDEX notebooks_by_round ON notebooks (round, seat);
CREATE TABLE past_hosts (device TEXT PRIMARY KEY, club TEXT NOT NULL);
CREATE TABLE last_setups (
    club TEXT NOT NULL, game TEXT NOT NULL, options TEXT, round INTEGER NOT NULL, PRIMARY KEY (club, game)
);
CREATE TABLE merged_names (
    club TEXT NOT NULL, name TEXT NOT NULL, kept TEXT NOT NULL, PRIMARY KEY (club, name)
);
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {FORMAT};
COMMIT;
"""
TABLES_OF_EVERY_FORMAT = {"rooms", "rounds", "steps", "log", "houses", "past_hosts"}
