// How long the big jobs hold the main thread at a time. It takes that thread's CPU time from /proc, so it needs
// Linux, and other work on the machine matters little.
import { ok } from 'node:assert';
import { Command, Option } from 'commander';
import { calendarOf } from '../src/features/daily/index.js';
import { collectionOf } from '../src/features/achievements/sql/collection.js';
import { survey, surveyAfresh } from '../src/features/achievements/sql/surveyor.js';
import { DailyDeals } from '../src/features/daily/sql.js';
import { newDuel, settled, withSides } from '../src/features/duels/duel.js';
import { DUELS } from '../src/features/duels/list.js';
import { StoredDuels } from '../src/features/duels/sql.js';
import { scoreLine } from '../src/features/rivals/index.js';
import { ENGLISH } from '../src/language/language.js';
import { gamesByOpponent } from '../src/features/moderation/opponents.js';
import { Moderation } from '../src/features/moderation/sql.js';
import { rerate } from '../src/features/standings/sql/rerating.js';
import { activityThisWeek } from '../src/features/standings/sql/activity.js';
import { Standings } from '../src/features/standings/sql/standings.js';
import { DAY, HOUR, MINUTE, SECOND } from '../src/lib/clock.js';
import { at, range } from '../src/lib/lists.js';
import { seededRandom } from '../src/lib/random.js';
import { forgetUnplayed, unplayedBefore } from '../src/store/clubs/unplayed.js';
import { EVERYWHERE } from '../src/store/outages.js';
import type { Seat, TableRecord } from '../src/tables/record.js';
import { TABLE_LIMITS } from '../src/tables/registry/admission.js';
import { newWait, nextWake } from '../src/tables/slow/times.js';
import { savePastGame } from '../test/features/standings/past-games.js';
import build from '../test/support/build.js';
import { ANA, BEN, CAFE, CLUB, NOON, playSnarkas } from '../test/support/sample-games.js';
import { wholeNumber } from './arguments.js';
import { profileScreen } from './leaderboards/profile.js';
import { Stage } from './long-jobs/stage.js';
import { target, verdict } from './targets.js';

const SOLO = [ANA, { level: 'easy' } as const];
const ROWS_EACH = 4;
/** What rating one game again may cost, however many came before it. */
const RATING_MS = 3;

const PARTS = {
  shelf,
  reading,
  duels,
  erasing,
  conversations,
  achievements,
  voiding: (stage: Stage) => voiding(stage, { players: 100, count: games / 4, apart: 10 * MINUTE }),
  // Their ratings are never established, so each game looks at whom they have met.
  friends: (stage: Stage) => voiding(stage, { players: 3, count: games / 20, apart: 9 * HOUR }),
  slow,
};
type Part = keyof typeof PARTS;
const NAMES = Object.keys(PARTS);

const { only, games } = new Command('npm run bench:long-jobs --')
  .addOption(new Option('--only <parts...>', 'the parts to run').choices(NAMES).default(NAMES))
  .option(
    '--games <number>',
    'of one person; a quarter as many are rated again, or a twentieth among friends, and a fifth are slow',
    wholeNumber(100),
    50_000,
  )
  .parse()
  .opts<{ only: Part[]; games: number }>();

/** One in 25 of a person's duels is against the same friend. */
async function duels(stage: Stage): Promise<void> {
  const { store, tables } = stage;
  store.sql.write(() => {
    for (const index of range(games)) {
      const opponent = index % 25 === 0 ? BEN : { userId: String(index % 1000), name: 'Cy' };
      const place = { id: String(index), guildId: CAFE, channelId: '1', seed: '0'.repeat(32) };
      const played = withSides(newDuel(place, [ANA, opponent], NOON - index * HOUR), (side, score) => ({
        ...side,
        result: { score, at: NOON - index * HOUR, voided: false },
      }));
      DUELS.put(store, { ...settled(played), closed: true });
    }
  });
  stage.keep();
  await stage.measure(`A challenge, /games and the score between two, after ${games} duels`, () => {
    tables.admission.nextChallengeAt(ANA.userId, BEN.userId);
    new StoredDuels(store).unclosedOf(CAFE, ANA.userId);
    ok(scoreLine(store, CAFE, [ANA, BEN], ENGLISH), 'They have no score');
  });
}

async function shelf(stage: Stage): Promise<void> {
  const { store, tables } = stage;
  playSnarkas(store, 1, { plays: 2, guildId: CAFE, seats: SOLO });
  const shelved = { ...(store.games.find('1') as TableRecord), shelvedAt: NOON };
  store.games.save(shelved, [], []);
  stage.multiply('1', games);
  stage.keep();
  await stage.measure(`A command, a challenge and /daily beside ${games} put-away games`, () => {
    tables.inChannel(shelved.channelId, BEN.userId);
    tables.admission.nextChallengeAt(BEN.userId, ANA.userId);
    new DailyDeals(store).attempt(CAFE, calendarOf(store, CAFE).dayOf(NOON), BEN.userId);
  });
  await stage.measure(`/games with ${games} put away`, () =>
    ok(tables.concerning(CAFE, ANA.userId).own.length > 0, 'No game was listed'),
  );
  await stage.measure(`A minute of the sweep, with ${games} overdue`, () => {
    tables.wake(() => true);
    return stage.pass(MINUTE);
  });
  ok(store.sql.row('SELECT 1 FROM games WHERE ended_at IS NOT NULL'), 'The sweep ended no game');
  await stage.measure(`Erasing somebody with ${games} put-away games`, () =>
    store.erasures.erasePerson(CAFE, ANA.userId, tables),
  );
  ok(!store.erasures.knows(CAFE, ANA.userId), 'The erasure was not complete');
}

async function reading(stage: Stage): Promise<void> {
  const { store } = stage;
  const [standings, moderation] = [new Standings(store), new Moderation(store)];
  const [ana, ben] = [ANA, BEN].map(({ userId, name }) => ({ id: userId, name, gems: [5, 6, 7], ms: 400 }));
  ok(ana && ben);
  const solo = savePastGame(store, { guildId: CLUB, at: NOON, kind: 'snap', players: [ana] });
  const duel = savePastGame(store, { guildId: CLUB, at: NOON, kind: 'snap', players: [ana, ben] });
  // With one opponent a rating is never established, so each new game looks at whom they have met.
  for (const id of [solo, duel]) stage.multiply(id, games / 2);
  stage.keep();
  const unplayed = { ...(store.games.find(solo) as TableRecord), options: { variant: 'irish' } };
  const reads = {
    '/gems': () => profileScreen(store, CLUB, ANA.userId, NOON),
    '/moderate': () => [standings.profile(CLUB, ANA.userId, NOON), moderation.rivalryOf(CLUB, ANA.userId)],
    "/moderate's list of games": () => moderation.gamesOf(CLUB, ANA.userId, 0, 26),
    '/settings, a week later': () => activityThisWeek(store, [CLUB], NOON + 7 * DAY),
    'A first game of a variant': () => store.games.hasPlayed(unplayed, ANA.userId),
    'The end of a game': () =>
      savePastGame(store, { guildId: CLUB, at: NOON + 2 * DAY, kind: 'snap', players: [ana, ben] }),
  };
  for (const [name, read] of Object.entries(reads))
    await stage.measure(`${name}, for somebody with ${games} games`, read);
  ok(
    store.sql.row('SELECT 1 FROM results WHERE ended_at > ? AND mu IS NOT NULL', NOON),
    'The last game was not rated',
  );
  await stage.measure(`Voiding all ${games / 2} of their games against one opponent`, async () => {
    const found = (await gamesByOpponent(store, CLUB, ANA.userId)).get(BEN.userId) ?? [];
    await moderation.voidAll(
      { guildId: CLUB, id: '1', moderatorId: '9', undone: false },
      found.map(({ gameId }) => gameId),
    );
    await rerate(store);
  });
  ok(!store.sql.row('SELECT 1 FROM results WHERE practice = 0'), 'Some games still count');
  await stage.measure(`The history and the list of games after that`, () => [
    moderation.acts(CLUB, 0, 9),
    moderation.gamesOf(CLUB, BEN.userId, 0, 26),
  ]);
}

async function erasing(stage: Stage): Promise<void> {
  const { store } = stage;
  playSnarkas(store, 1);
  stage.multiply('1', games);
  stage.keep();
  await stage.measure(`Erasing somebody with ${games} finished games, beside a backup`, () =>
    store.erasures.erasePerson(CLUB, ANA.userId, stage.tables),
  );
  ok(!store.erasures.knows(CLUB, ANA.userId), 'The erasure was not complete');
}

/** Each has one game of Ben's and one challenge. Ana has played in one in a hundred, and a great deal in one more. */
async function conversations(stage: Stage): Promise<void> {
  const { store, tables, clock } = stage;
  const inChat = (id: number, seats: Seat[]): TableRecord => {
    playSnarkas(store, id, { guildId: `dm-${id}`, seats });
    return store.games.find(String(id)) as TableRecord;
  };
  const bens = { ...inChat(1, [BEN, { level: 'easy' }]), hostId: BEN.userId };
  store.games.save(bens, [], []);
  const challenge = { id: '2', state: null, status: 'stopped', opponentId: '9', verdict: undefined } as const;
  store.games.save({ ...bens, ...challenge }, [], []);
  for (const id of ['1', '2']) stage.multiply(id, games, `'dm-1' || n`);
  for (const id of [3, 4]) inChat(id, SOLO);
  stage.multiply('3', games / 100, `'dm-1' || (n * 100)`);
  stage.multiply('4', games / 10);
  stage.keep();
  await stage.measure(`The limits of somebody with a challenge in each of ${games} conversations`, () => {
    ok(!tables.admission.mayOpen('dm-1', BEN.userId) && tables.admission.tablesOf(BEN.userId).length === 0);
    tables.admission.nextChallengeAt(BEN.userId, ANA.userId);
  });
  await stage.measure(`Looking through ${games} closed lobbies for places to forget`, async () => {
    for await (const id of store.sql.readInSlices(unplayedBefore(store, clock.now())))
      forgetUnplayed(store, id);
  });
  await stage.measure(`Erasing somebody everywhere, among ${games} conversations`, () =>
    store.erasures.eraseEverywhere(ANA.userId, tables, clock.now()),
  );
  ok(
    !store.sql.row('SELECT 1 FROM games WHERE host_id = ? OR guild_id = ?', ANA.userId, 'dm-4'),
    'Some games are left',
  );
}

async function achievements(stage: Stage): Promise<void> {
  const { store } = stage;
  playSnarkas(store, 1);
  stage.multiply('1', games);
  store.sql.write(() => surveyAfresh(store, CLUB));
  stage.keep();
  await stage.measure(`Working out the achievements of ${games} games, after an upgrade`, () =>
    survey(store),
  );
  const earned = collectionOf(store, CLUB, ANA.userId)?.achievements.filter((it) => it.earned);
  ok(
    earned?.some(({ id }) => id === 'regular'),
    'The games were not all counted',
  );
}

async function voiding(
  stage: Stage,
  { players, count, apart }: { players: number; count: number; apart: number },
): Promise<void> {
  const { store } = stage;
  const random = seededRandom(1);
  const ids = store.sql.write(() =>
    range(count).map((index) => {
      const pair = [index, index + 1 + random.int(players - 1)].map((it) => ({
        id: String(1 + (it % players)),
        name: 'Ana',
        gems: range(ROWS_EACH).map(() => 1 + random.int(30)),
      }));
      return savePastGame(store, { guildId: CLUB, at: NOON + index * apart, players: pair });
    }),
  );
  stage.keep();
  for (const [index, deed] of ['Voiding', 'Restoring'].entries()) {
    const name = `${deed} the first of ${ids.length} rated games among ${players} people`;
    const ms = await stage.measure(name, () => {
      const act = { guildId: CLUB, id: String(index + 1), moderatorId: '9', targetId: at(ids, 0) };
      new Moderation(store).act({ ...act, measure: 'void', undone: index > 0 });
      ok(store.sql.row('SELECT 1 FROM rerating'), 'Nothing is to be rated again');
      const rerating = rerate(store);
      new Moderation(store).rivalryOf(CLUB, '1');
      return rerating;
    });
    const each = ms / ids.length;
    stage.targets.push(
      target(`${name}: under ${RATING_MS} ms a game`, `${each.toFixed(2)} ms`, each < RATING_MS),
    );
  }
  ok(!store.sql.row('SELECT 1 FROM rerating'), 'Some games were not rated again');
}

/** The servers are as full as they may be. */
async function slow(stage: Stage): Promise<void> {
  const { store, tables, clock } = stage;
  const { perServer } = TABLE_LIMITS;
  const count = games / 5;
  playSnarkas(store, 1, { plays: 2 });
  const begun = store.games.find('1') as TableRecord;
  const record = { ...begun, options: { ...begun.options, turn_hours: 72 } };
  const wait = newWait(clock.now() - 2 * DAY, 72 * HOUR);
  store.games.save({ ...record, wait: { ...wait, wakeAt: nextWake(record, wait) } }, [], []);
  stage.multiply('1', count, `CAST(guild_id + n / ${perServer} AS TEXT)`);
  store.outages.pulse(clock.now(), [
    { ...EVERYWHERE, id: null, beganAt: clock.now() - DAY, endedAt: clock.now(), over: true },
  ]);
  stage.keep();
  await stage.measure(`A start that gives an outage back to ${count} slow games`, () => {
    tables.wake(() => true);
    tables.showAgain();
    return stage.pass(SECOND);
  });
  const owed = `SELECT 1 FROM games WHERE extras ->> '$.wait.deadline' != ?`;
  ok(!store.sql.row(owed, wait.deadline + DAY), 'Some games did not get the outage back');
  await stage.measure(`/games in a server with ${perServer} slow games`, () =>
    ok(tables.concerning(CLUB, ANA.userId).own.length > 0, 'No game was listed'),
  );
  await stage.measure(`A newcomer's private replies beside ${perServer} slow games in one channel`, () => {
    const newcomer = '77';
    ok(
      tables.seatedIn(CLUB, newcomer).length + tables.concerning(CLUB, newcomer).own.length === 0,
      'They have a game',
    );
    ok(tables.inChannel(record.channelId, newcomer).length < perServer, 'All were loaded');
  });
  await stage.measure(`The limit on tables, for somebody with ${count} slow games in all`, () =>
    ok(tables.admission.mayOpen(CAFE, ANA.userId) === 'too-many-for-person', 'They were not counted'),
  );
  await stage.measure(`Losing a server with ${perServer} games`, () => {
    tables.loseAll({ guildId: CLUB }, () => undefined);
    return stage.pass(SECOND);
  });
  ok(store.games.waits.count(CLUB) === 0, 'Some games were not ended');
}

build();
const targets = [];
for (const part of only) {
  const stage = new Stage();
  await PARTS[part](stage).finally(() => stage.close());
  targets.push(...stage.targets);
}
verdict(targets);
