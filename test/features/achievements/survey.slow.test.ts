import { copyFileSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { collectionOf } from '../../../src/features/achievements/sql/collection.js';
import { isSurveying, survey, surveySteps } from '../../../src/features/achievements/sql/surveyor.js';
import { recordsPage } from '../../../src/features/achievements/views/records.js';
import { MODULES } from '../../../src/features/index.js';
import { Moderation } from '../../../src/features/moderation/sql.js';
import { rerate } from '../../../src/features/standings/sql/rerating.js';
import { DAY } from '../../../src/lib/clock.js';
import { at, range } from '../../../src/lib/lists.js';
import { packageFile } from '../../../src/lib/package-files.js';
import { seededRandom, shuffled } from '../../../src/lib/random.js';
import { textOf } from '../../../src/local-discord/message-parts.js';
import { openStore, type Store } from '../../../src/store/store.js';
import { profileScreen } from '../../../bench/leaderboards/profile.js';
import { DAILY_DEAL } from '../../support/defaults.js';
import { READER } from '../../support/english.js';
import { checkFigures } from '../../support/invariants.js';
import { ManualClock } from '../../support/manual-clock.js';
import { openWorld, privateAnswer } from '../../support/open-world.js';
import {
  ANA,
  BEN,
  CLUB,
  exportOf,
  importText,
  newStore,
  NO_TABLES,
  NOON,
  playSnarkas,
} from '../../support/sample-games.js';
import { scratch } from '../../support/scratch.js';
import { attemptOf, play, sitDown } from '../daily/players.js';
import { newsOf } from './news.js';

const milestonesIn = ({ sql }: Store) => sql.rows('SELECT * FROM milestones');

test.each(
  ['1.0.0', '1.1.0-beta', '1.1.0'].flatMap((release) => [
    [release, 'db'],
    [release, 'json'],
  ]),
)(
  'from the %s %s they are worked out in the background, across a stop, and nothing is announced',
  async (release, form) => {
    const fixture = packageFile(`test/fixtures/${release}.${form}`);
    const path = `${scratch()}/old.db`;
    if (form === 'db') copyFileSync(fixture, path);
    const store = openStore(path, MODULES);
    if (form === 'json') importText(store, readFileSync(fixture));
    const { guildId, userId, gameId, name } = store.sql.row<
      Record<'guildId' | 'userId' | 'gameId' | 'name', string>
    >(
      `SELECT guild_id AS guildId, user_id AS userId, game_id AS gameId, name
       FROM results JOIN members USING (guild_id, user_id) WHERE won ORDER BY ended_at`,
    )!;
    expect(milestonesIn(store)).toEqual([]);
    const steps = surveySteps(store);
    while (milestonesIn(store).length === 0) store.sql.write(() => steps.next());
    expect(isSurveying(store, guildId)).toBe(true);
    const writing = { store, clock: new ManualClock(NOON), reader: READER };
    for (const screen of [profileScreen(store, guildId, userId, NOON), recordsPage(guildId, 0, writing)]) {
      expect(JSON.stringify(screen)).toContain('being worked out');
      expect(JSON.stringify(screen)).not.toMatch(/\/20|Nobody yet/);
    }
    expect(newsOf(store, gameId)).toBe('');
    const now = at(store.sql.column<number>('SELECT max(created_at) FROM games'), 0);
    store.close();

    const world = await openWorld({
      now,
      prepare(database, discord) {
        copyFileSync(path, database);
        discord.addGuild('Old Club', guildId);
      },
    });
    await world.advance(1000);
    expect(isSurveying(world.store, guildId)).toBe(false);
    checkFigures(world.store);
    const guild = world.discord.guilds.get(guildId)!;
    const member = world.discord.addMember(guild, name, { id: userId });
    const profile = await world.run(member, '/gems', world.discord.addChannel(guild));
    const medals = await world.press(member, 'Medals', profile.message);
    expect(privateAnswer(await world.press(member, 'See all', medals.message))).toContain('🏅 **First win**');
    expect(world.sees(null).map(textOf).join()).not.toMatch(/🏅|📈/u);
  },
);

test.each([1, 2, 3])(
  'games, voids, erasures and imports in any order end as a rebuild has it (seed %i)',
  async (seed) => {
    const random = seededRandom(seed);
    const store = newStore();
    const people = [
      ANA,
      BEN,
      ...[3, 4].map((n) => ({ ...ANA, userId: `70000000000000000${n}`, name: `P${n}` })),
    ];
    const played: string[] = [];
    const undone = new Map<string, boolean>();
    let earlier = exportOf(store);
    // They are saved in another order than they ended in.
    for (const [step, id] of shuffled(range(30), random).entries()) {
      playSnarkas(store, id + 1, { seats: shuffled(people, random).slice(0, 2) });
      played.push(String(id + 1));
      if (random.int(2)) {
        const targetId = at(played, random.int(played.length));
        undone.set(targetId, !(undone.get(targetId) ?? true));
        const act = { guildId: CLUB, id: String(step + 1), moderatorId: '9', undone: undone.get(targetId)! };
        await new Moderation(store).voidAll(act, [targetId]);
      }
      if (step === 8) earlier = exportOf(store);
      if (step === 14) importText(store, earlier);
      const erasing = step === 20 && store.erasures.erasePerson(CLUB, people.pop()!.userId, NO_TABLES);
      if (random.int(2)) await rerate(store);
      const steps = surveySteps(store);
      for (let left = random.int(20); left > 0; left--) store.sql.write(() => steps.next());
      await erasing;
    }
    await rerate(store);
    await survey(store);
    expect(isSurveying(store, CLUB)).toBe(false);
    expect(
      collectionOf(store, CLUB, ANA.userId)!.achievements.filter((it) => it.earned).length,
    ).toBeGreaterThan(3);
    checkFigures(store);
  },
);

test('thirty daily deals in a row are on the thirtieth result, and a void in the middle takes that back', async () => {
  const world = await openWorld({ dailyDeal: DAILY_DEAL, rateLimits: false });
  const [ana] = world.people('Ana');
  const results: string[] = [];
  const attempts: string[] = [];
  for (let count = 0; count < 30; count++) {
    const players = await sitDown(world, [ana]);
    await play(world, players);
    results.push(textOf(players[0]!.screen));
    attempts.push(attemptOf(world, ana).id);
    await world.advance(DAY);
  }
  const daysWith = (name: string) =>
    results.flatMap((it, index) => (it.includes(`**${name}**`) ? index + 1 : []));
  expect([daysWith('Daily habit'), daysWith('Rain or shine')]).toEqual([[7], [30]]);
  expect(results[29]).toContain('Longest daily streak: **30 days** by Ana');

  const act = { guildId: world.guild.id, id: '1', moderatorId: '9', undone: false };
  new Moderation(world.store).act({ ...act, measure: 'void', targetId: attempts[3]! });
  await world.settle();
  const { nearest } = collectionOf(world.store, world.guild.id, ana.id)!;
  expect(nearest).toMatchObject({ id: 'daily-month', value: 26 });
  expect(newsOf(world.store, attempts[10]!)).toContain('Daily habit');
  checkFigures(world.store);
});
