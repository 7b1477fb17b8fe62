import type { Database } from './sqlite.js';

/** "SNRK", in the file's header: it tells this bot's databases from other SQLite files. */
export const APPLICATION_ID = 0x534e524b;

/**
 * Migration n takes a database from version n - 1 to n. Never edit one that was released; add another.
 * Times are milliseconds since 1970. JSON columns hold the fields of a TableRecord as they are.
 */
const MIGRATIONS = [
  `
  CREATE TABLE games (
    id         TEXT PRIMARY KEY,
    guild_id   TEXT NOT NULL,
    channel_id TEXT NOT NULL,
    kind       TEXT NOT NULL,
    status     TEXT NOT NULL,
    host_id    TEXT NOT NULL,
    created_at INTEGER NOT NULL,
    shelved_at INTEGER,
    ended_at   INTEGER, -- null while the game is open
    options    TEXT NOT NULL, -- JSON, like the rest
    seats      TEXT NOT NULL,
    winners    TEXT NOT NULL,
    ending     TEXT,
    state      TEXT
  );
  CREATE INDEX games_by_guild ON games (guild_id, ended_at, id);
  CREATE INDEX games_open ON games (shelved_at) WHERE ended_at IS NULL;
  CREATE INDEX games_shelved ON games (channel_id) WHERE shelved_at IS NOT NULL;

  CREATE TABLE log (
    game_id TEXT NOT NULL,
    seq     INTEGER NOT NULL, -- from 0
    entry   TEXT NOT NULL, -- JSON
    PRIMARY KEY (game_id, seq)
  ) WITHOUT ROWID;

  CREATE TABLE gems (
    game_id  TEXT NOT NULL,
    user_id  TEXT NOT NULL,
    reason   TEXT NOT NULL,
    guild_id TEXT NOT NULL,
    gems     INTEGER NOT NULL,
    practice INTEGER NOT NULL,
    at       INTEGER NOT NULL,
    PRIMARY KEY (game_id, user_id, reason)
  ) WITHOUT ROWID;
  CREATE INDEX gems_by_member ON gems (guild_id, user_id);

  CREATE TABLE placements (
    game_id TEXT PRIMARY KEY,
    place   TEXT NOT NULL,
    tokens  TEXT
  );
  `,
  `
  CREATE TABLE members (
    guild_id TEXT NOT NULL,
    user_id  TEXT NOT NULL,
    name     TEXT NOT NULL,
    PRIMARY KEY (guild_id, user_id)
  ) WITHOUT ROWID;

  CREATE TABLE settings (
    guild_id TEXT PRIMARY KEY,
    settings TEXT NOT NULL -- JSON
  ) WITHOUT ROWID;

  -- Season 1 has no row.
  CREATE TABLE seasons (
    guild_id   TEXT NOT NULL,
    number     INTEGER NOT NULL,
    started_at INTEGER NOT NULL,
    PRIMARY KEY (guild_id, number)
  ) WITHOUT ROWID;

  -- The last two tables are derived from the others, and can be rebuilt at any time.

  CREATE TABLE results (
    game_id       TEXT NOT NULL,
    user_id       TEXT NOT NULL,
    guild_id      TEXT NOT NULL,
    kind          TEXT NOT NULL,
    ended_at      INTEGER NOT NULL,
    seat          INTEGER NOT NULL,
    practice      INTEGER NOT NULL,
    won           INTEGER NOT NULL,
    mu            REAL, -- this and the rest are null in an unrated game
    sigma         REAL,
    points_before INTEGER,
    points_after  INTEGER,
    PRIMARY KEY (game_id, user_id)
  ) WITHOUT ROWID;
  CREATE INDEX results_by_member ON results (guild_id, user_id, practice, ended_at, game_id, won);
  CREATE INDEX results_rated ON results (guild_id, user_id, kind, ended_at, game_id) WHERE mu IS NOT NULL;

  CREATE TABLE tallies (
    guild_id               TEXT NOT NULL,
    span                   TEXT NOT NULL,
    user_id                TEXT NOT NULL,
    snarkas_gems           INTEGER NOT NULL DEFAULT 0,
    snarkas_games          INTEGER NOT NULL DEFAULT 0,
    snarkas_wins           INTEGER NOT NULL DEFAULT 0,
    snarkas_rating         INTEGER,
    snap_gems              INTEGER NOT NULL DEFAULT 0,
    snap_games             INTEGER NOT NULL DEFAULT 0,
    snap_wins              INTEGER NOT NULL DEFAULT 0,
    snap_rating            INTEGER,
    snarkas_practice_gems  INTEGER NOT NULL DEFAULT 0,
    snarkas_practice_games INTEGER NOT NULL DEFAULT 0,
    snarkas_practice_wins  INTEGER NOT NULL DEFAULT 0,
    snap_practice_gems     INTEGER NOT NULL DEFAULT 0,
    snap_practice_games    INTEGER NOT NULL DEFAULT 0,
    snap_practice_wins     INTEGER NOT NULL DEFAULT 0,
    snarkases              INTEGER NOT NULL DEFAULT 0,
    best_ms                INTEGER,
    PRIMARY KEY (guild_id, span, user_id)
  ) WITHOUT ROWID;
  `,
  `
  ALTER TABLE games ADD COLUMN extras TEXT NOT NULL DEFAULT '{}'; -- JSON: the record's fields that have no column

  DROP TABLE tallies;
  CREATE TABLE tallies (
    guild_id       TEXT NOT NULL,
    span           TEXT NOT NULL,
    kind           TEXT NOT NULL, -- a game's, or 'both' for all games together
    user_id        TEXT NOT NULL,
    gems           INTEGER NOT NULL DEFAULT 0,
    games          INTEGER NOT NULL DEFAULT 0,
    wins           INTEGER NOT NULL DEFAULT 0,
    practice_gems  INTEGER NOT NULL DEFAULT 0,
    practice_games INTEGER NOT NULL DEFAULT 0,
    practice_wins  INTEGER NOT NULL DEFAULT 0,
    feats          INTEGER NOT NULL DEFAULT 0,
    rating         INTEGER, -- for all games, the highest
    best_ms        INTEGER,
    PRIMARY KEY (guild_id, span, kind, user_id)
  ) WITHOUT ROWID;
  `,
  `
  -- When a game ends, its rows in \`log\` become one JSON list, which is deflated and cut into parts.
  CREATE TABLE packed_logs (
    game_id TEXT NOT NULL,
    part    INTEGER NOT NULL, -- from 0
    bytes   BLOB NOT NULL,
    PRIMARY KEY (game_id, part)
  ) WITHOUT ROWID;

  -- People whose erasure has begun and not ended.
  CREATE TABLE erasures (
    guild_id TEXT NOT NULL,
    user_id  TEXT NOT NULL,
    alias    TEXT NOT NULL,
    PRIMARY KEY (guild_id, user_id)
  ) WITHOUT ROWID;

  DROP INDEX games_shelved;
  CREATE INDEX games_shelved ON games (channel_id, host_id) WHERE shelved_at IS NOT NULL;
  CREATE INDEX games_shelved_by ON games (host_id) WHERE shelved_at IS NOT NULL;

  -- One row, by which a write-ahead log is matched with its database.
  CREATE TABLE stamp (id INTEGER PRIMARY KEY, mark TEXT NOT NULL);
  `,
  `
  ALTER TABLE results ADD COLUMN side INTEGER; -- in the ending's standings
  ALTER TABLE results ADD COLUMN established INTEGER; -- whether they had met enough rivals by then
  ALTER TABLE results ADD COLUMN provisional INTEGER;
  ALTER TABLE tallies ADD COLUMN provisional INTEGER NOT NULL DEFAULT 0;

  -- Derived, like results: each person's quickest time in each game.
  CREATE TABLE times (
    guild_id TEXT NOT NULL,
    user_id  TEXT NOT NULL,
    kind     TEXT NOT NULL,
    ended_at INTEGER NOT NULL,
    game_id  TEXT NOT NULL,
    ms       INTEGER NOT NULL,
    PRIMARY KEY (guild_id, user_id, kind, ended_at, game_id)
  ) WITHOUT ROWID;

  -- What moderators did. The latest row for a measure and a target is the one in force.
  CREATE TABLE moderation (
    guild_id     TEXT NOT NULL,
    id           TEXT NOT NULL, -- of the press, and so in order of time
    moderator_id TEXT NOT NULL,
    measure      TEXT NOT NULL, -- hide, bar, void or erase
    target_id    TEXT NOT NULL, -- a user's, or for void a game's
    undone       INTEGER NOT NULL,
    PRIMARY KEY (guild_id, measure, target_id, id)
  ) WITHOUT ROWID;

  -- Ratings after this point in a server's games are still to be worked out again.
  CREATE TABLE rerating (
    guild_id   TEXT PRIMARY KEY,
    after_time INTEGER NOT NULL,
    after_id   TEXT NOT NULL
  ) WITHOUT ROWID;
  `,
  `
  CREATE TABLE preferences (
    guild_id TEXT NOT NULL,
    user_id  TEXT NOT NULL,
    chosen   TEXT NOT NULL, -- JSON
    PRIMARY KEY (guild_id, user_id)
  ) WITHOUT ROWID;
  `,
  `
  CREATE TABLE tournaments (
    id          TEXT PRIMARY KEY,
    guild_id    TEXT NOT NULL,
    ended_at    INTEGER, -- this and the next two repeat parts of the state
    closed      INTEGER NOT NULL,
    champion_id TEXT,
    state       TEXT NOT NULL -- JSON
  );
  CREATE INDEX tournaments_by_guild ON tournaments (guild_id, ended_at, champion_id);
  CREATE INDEX tournaments_unclosed ON tournaments (id) WHERE closed = 0;

  -- The latest day, week and season that each server was told of.
  CREATE TABLE announcements (
    guild_id TEXT NOT NULL,
    topic    TEXT NOT NULL,
    edition  INTEGER NOT NULL,
    PRIMARY KEY (guild_id, topic)
  ) WITHOUT ROWID;

  -- The roles that the bot has given, and not taken back.
  CREATE TABLE holdings (
    guild_id TEXT NOT NULL,
    user_id  TEXT NOT NULL,
    role_id  TEXT NOT NULL,
    PRIMARY KEY (guild_id, user_id, role_id)
  ) WITHOUT ROWID;
  `,
  `
  -- The threads that the bot made for tables, and whom each is named after.
  CREATE TABLE named_threads (
    thread_id TEXT PRIMARY KEY,
    guild_id  TEXT NOT NULL,
    user_id   TEXT NOT NULL, -- anonymous once they are erased, and until the thread is renamed
    game_id   TEXT NOT NULL
  ) WITHOUT ROWID;
  CREATE INDEX named_threads_by_member ON named_threads (user_id, guild_id);

  -- The Discord language of those who play in one other than English, and under an empty user_id the server's.
  CREATE TABLE locales (
    guild_id TEXT NOT NULL,
    user_id  TEXT NOT NULL,
    locale   TEXT NOT NULL,
    PRIMARY KEY (guild_id, user_id)
  ) WITHOUT ROWID;
  `,
  `
  ALTER TABLE games ADD COLUMN wake_at INTEGER; -- a copy of the record's wait.wakeAt, to find slow tables by
  CREATE INDEX games_waiting ON games (wake_at) WHERE wake_at IS NOT NULL;
  CREATE INDEX games_waiting_in_guild ON games (guild_id) WHERE wake_at IS NOT NULL;
  CREATE INDEX games_waiting_in_channel ON games (channel_id) WHERE wake_at IS NOT NULL;

  -- One row while there are slow games: when the bot was last known to be connected.
  CREATE TABLE pulse (id INTEGER PRIMARY KEY, at INTEGER NOT NULL);
  `,
  `
  -- Outages that are still being added to the slow games' deadlines, in the order of the games' ids.
  CREATE TABLE outages (ended_at INTEGER PRIMARY KEY, length INTEGER NOT NULL, after_id TEXT NOT NULL);
  CREATE INDEX games_waiting_by_id ON games (id) WHERE wake_at IS NOT NULL;
  DROP INDEX games_waiting;
  CREATE INDEX games_waiting ON games (wake_at, guild_id, id) WHERE wake_at IS NOT NULL;

  -- Without these, some reads would pass over all put-away games, all of a server's tallies or all of a person's games.
  CREATE INDEX games_unshelved ON games (guild_id, wake_at) WHERE ended_at IS NULL AND shelved_at IS NULL;
  CREATE INDEX tallies_by_member ON tallies (guild_id, user_id);
  ALTER TABLE results ADD COLUMN against TEXT; -- in a solo game: 'daily', or the level of all its computers
  CREATE INDEX results_against ON results (guild_id, user_id, against, kind, ended_at, game_id, won)
    WHERE against IS NOT NULL;
  `,
  `
  UPDATE games SET extras = json_set(extras, '$.private', json('true')) WHERE extras ->> '$.origin.type' = 'daily';

  -- The attempts at a daily deal whose par has yet to be worked out.
  CREATE TABLE pars_owed (
    game_id    TEXT PRIMARY KEY,
    guild_id   TEXT NOT NULL,
    day        TEXT NOT NULL,
    seed       TEXT NOT NULL,
    created_at INTEGER NOT NULL
  ) WITHOUT ROWID;

  -- One row from an erasure until the VACUUM that follows it.
  CREATE TABLE unwiped (id INTEGER PRIMARY KEY);

  -- The threads in which the bot was used, and whose channels say who sees them.
  CREATE TABLE threads (
    thread_id TEXT PRIMARY KEY,
    guild_id  TEXT NOT NULL,
    parent_id TEXT, -- null if Discord would not say
    private   INTEGER NOT NULL
  ) WITHOUT ROWID;
  CREATE INDEX threads_unplaced ON threads (guild_id) WHERE parent_id IS NULL;

  -- Release 1.1 kept the language of anybody who came near a lobby.
  DELETE FROM locales WHERE user_id != '' AND (guild_id, user_id) NOT IN (SELECT guild_id, user_id FROM members)
    AND NOT EXISTS (SELECT 1 FROM games
      WHERE guild_id = locales.guild_id AND ended_at IS NULL AND instr(seats, '"userId":' || json_quote(user_id)))
    AND NOT EXISTS (SELECT 1 FROM tournaments
      WHERE guild_id = locales.guild_id AND ended_at IS NULL AND instr(state, '"userId":' || json_quote(user_id)));

  -- While a rating is provisional: a JSON list of games, which between them have each of its rivals so far.
  ALTER TABLE results ADD COLUMN met TEXT;

  -- Games that were voided or restored, until the figures have followed.
  CREATE TABLE recounts (
    guild_id TEXT NOT NULL,
    game_id  TEXT NOT NULL,
    PRIMARY KEY (guild_id, game_id)
  ) WITHOUT ROWID;

  ALTER TABLE moderation ADD COLUMN part INTEGER NOT NULL DEFAULT 0; -- one press can void many games
  -- It holds every column, or SQLite would rather pass over all of a server's rows.
  CREATE INDEX moderation_by_press ON moderation (guild_id, id, part, moderator_id, undone);

  -- When the bot could not be reached: from one server, or else from those of a shard.
  ALTER TABLE outages RENAME TO owed_outages;
  CREATE TABLE outages (
    id         INTEGER PRIMARY KEY,
    guild_id   TEXT,
    shard      INTEGER NOT NULL,
    shards     INTEGER NOT NULL,
    began_at   INTEGER NOT NULL,
    ended_at   INTEGER NOT NULL,
    is_over    INTEGER NOT NULL,
    owed_after TEXT -- the slow games after this id have yet to get it back
  );
  CREATE INDEX outages_by_guild ON outages (guild_id, ended_at);
  CREATE INDEX outages_owed ON outages (owed_after) WHERE owed_after IS NOT NULL;
  INSERT INTO outages SELECT NULL, NULL, 0, 1, ended_at - length, ended_at, 1, after_id FROM owed_outages;
  DROP TABLE owed_outages;

  -- One row. Only a server that adds the bot after this time is welcomed. It is set when the bot first runs.
  CREATE TABLE welcoming (since INTEGER, upgraded INTEGER NOT NULL);
  INSERT INTO welcoming SELECT NULL, user_version > 0 FROM pragma_user_version;

  -- Derived, like results: whom each game's winners beat.
  CREATE TABLE victories (
    guild_id TEXT NOT NULL,
    user_id  TEXT NOT NULL,
    loser_id TEXT NOT NULL,
    ended_at INTEGER NOT NULL,
    game_id  TEXT NOT NULL,
    PRIMARY KEY (guild_id, user_id, loser_id, ended_at, game_id)
  ) WITHOUT ROWID;

  -- All but the state are copies from it, to find duels by.
  CREATE TABLE duels (
    id            TEXT PRIMARY KEY,
    guild_id      TEXT NOT NULL,
    channel_id    TEXT,
    challenger_id TEXT NOT NULL,
    opponent_id   TEXT NOT NULL,
    created_at    INTEGER NOT NULL,
    closed        INTEGER NOT NULL,
    winner_id     TEXT,
    loser_id      TEXT,
    decided_at    INTEGER,
    state         TEXT NOT NULL
  );
  CREATE INDEX duels_by_challenger ON duels (guild_id, challenger_id, created_at);
  CREATE INDEX duels_by_opponent ON duels (guild_id, opponent_id);
  CREATE INDEX duels_in_channel ON duels (channel_id) WHERE closed = 0;
  CREATE INDEX duels_unclosed ON duels (guild_id, challenger_id, opponent_id) WHERE closed = 0;
  CREATE INDEX duels_open ON duels (challenger_id) WHERE closed = 0;
  CREATE INDEX duels_won ON duels (guild_id, winner_id, loser_id, decided_at) WHERE winner_id IS NOT NULL;

  -- One row: the last day's logins as JSON, so that restarts can't use up what Discord allows.
  CREATE TABLE logins (id INTEGER PRIMARY KEY, recent TEXT NOT NULL);

  -- The answers that show "thinking…", each with what takes its place after a crash.
  CREATE TABLE deferrals (token TEXT PRIMARY KEY, at INTEGER NOT NULL, apology TEXT NOT NULL);

  -- How many follow-ups each token has had, where Discord allows only a few.
  CREATE TABLE follow_ups (token TEXT PRIMARY KEY, at INTEGER NOT NULL, count INTEGER NOT NULL);
  CREATE INDEX follow_ups_by_time ON follow_ups (at);

  -- A person's challenges count in all clubs together.
  CREATE INDEX games_undealt ON games (host_id, created_at) WHERE state IS NULL;
  CREATE INDEX duels_made ON duels (challenger_id, created_at);

  -- An index of the people whom the waiting games name. It follows those games, so erasing has no need to find it.
  CREATE TABLE waiting_people (
    game_id   TEXT NOT NULL,
    guild_id  TEXT NOT NULL,
    person_id TEXT NOT NULL,
    seated    INTEGER NOT NULL,
    PRIMARY KEY (game_id, person_id)
  ) WITHOUT ROWID;
  CREATE INDEX waiting_people_by_person ON waiting_people (person_id, guild_id, seated);
  CREATE INDEX games_waiting_lobbies ON games (guild_id, created_at) WHERE wake_at IS NOT NULL AND status = 'lobby';

  -- To tell apart namesakes who are on different pages of a board.
  CREATE INDEX members_by_name ON members (guild_id, name COLLATE NOCASE);

  -- Derived: the games in which somebody's score at something changed, for achievements and records.
  CREATE TABLE milestones (
    guild_id TEXT NOT NULL,
    user_id  TEXT NOT NULL,
    measure  TEXT NOT NULL,
    track    TEXT NOT NULL,
    ended_at INTEGER NOT NULL,
    game_id  TEXT NOT NULL,
    score    INTEGER NOT NULL,
    PRIMARY KEY (guild_id, user_id, measure, track, ended_at, game_id)
  ) WITHOUT ROWID;
  CREATE INDEX milestones_best ON milestones (guild_id, measure, track, score DESC, ended_at, game_id)
    WHERE track IN ('board', 'practice');

  -- The milestones from this game of a server on are still to be worked out.
  CREATE TABLE surveys (
    guild_id  TEXT PRIMARY KEY,
    from_time INTEGER NOT NULL,
    from_id   TEXT NOT NULL
  ) WITHOUT ROWID;
  CREATE INDEX surveys_by_time ON surveys (from_time);
  `,
];

export const SCHEMA_VERSION = MIGRATIONS.length;

export function versionOf(db: Database): number {
  return db.pragma('user_version', { simple: true }) as number;
}

/** Brings the tables up to a version. The caller holds a transaction. */
export function migrate(db: Database, version = SCHEMA_VERSION): void {
  for (const sql of MIGRATIONS.slice(versionOf(db), version)) db.exec(sql);
  db.pragma(`application_id = ${APPLICATION_ID}`);
  db.pragma(`user_version = ${version}`);
}
