// What every feature must hold to, whatever it stores.
import { readFileSync, rmSync } from 'node:fs';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { FEATURES } from '../../src/features/index.js';
import { Standings } from '../../src/features/standings/sql/standings.js';
import { GAMES } from '../../src/games/index.js';
import { MINUTE } from '../../src/lib/clock.js';
import { textOf } from '../../src/local-discord/message-parts.js';
import type { Member } from '../../src/local-discord/model.js';
import { findGames } from '../../src/store/games/game-rows.js';
import { listsOf } from '../../src/store/lists/all.js';
import { openStore, type Store } from '../../src/store/store.js';
import type { TableRecord } from '../../src/tables/record.js';
import { higher } from '../games/higher/index.js';
import { DAILY_DEAL } from '../support/defaults.js';
import { checkStore } from '../support/invariants.js';
import { expectNoNewFault } from '../support/open-world.js';
import { dump, exportOf, importText } from '../support/sample-games.js';
import { World } from '../support/world.js';
import { Life } from './life.js';
import { notes } from './notes.js';

export const OPTIONS = {
  games: [...GAMES, higher],
  features: [...FEATURES, notes],
  dailyDeal: DAILY_DEAL,
};

export function testAfterLife(seed: number): void {
  let world: World;
  let life: Life;
  beforeAll(async () => {
    world = await World.start({ ...OPTIONS, seed });
    life = new Life(world, seed);
    await life.live();
  });
  afterEach(() => expectNoNewFault(world));
  afterAll(() => world.close());

  test('every list has something in it, and every kind of origin a game', () => {
    const file = JSON.parse(exportOf(world.store));
    expect(
      listsOf(world.modules)
        .filter(({ name }) => file[name].length === 0)
        .map(({ name }) => name),
    ).toEqual([]);
    const origins = world.modules.features.flatMap((it) => it.origins ?? []).map(({ type }) => type);
    expect(file.games.map((game: TableRecord) => game.origin?.type)).toEqual(expect.arrayContaining(origins));
    checkStore(world.store);
  });

  test('a rebuild equals what is live', async () => {
    const live = figures(world.store);
    world.store.rebuild(world.guild.id);
    await world.settle();
    expect(figures(world.store)).toEqual(live);
  });

  test('a restart changes nothing', async () => {
    const before = [await life.screens(), exportOf(world.store)];
    await world.restart();
    expect([await life.screens(), exportOf(world.store)]).toEqual(before);
  });

  test('an export imports to the same figures, and a second import changes nothing', async () => {
    const [screens, rows, text] = [await life.screens(), figures(world.store), exportOf(world.store)];
    await world.stopBot();
    for (const suffix of ['', '-wal', '-shm']) rmSync(world.databasePath + suffix, { force: true });
    const copy = openStore(world.databasePath, world.modules);
    for (let times = 0; times < 2; times++) {
      importText(copy, text);
      expect(figures(copy)).toEqual(rows);
    }
    copy.close();
    await world.startBot();
    expect(await life.screens()).toEqual(screens);
  });

  test('each erased person is nowhere in the file, stays so through an import, and changes no figure of the others', async () => {
    const earlier = exportOf(world.store);
    for (const [index, member] of life.people.entries()) {
      expect(tracesOf(world, member)).toEqual([member.id, member.name]);
      const others = life.people.slice(index + 1);
      const open = findGames(world.store.sql, 'ended_at IS NULL AND instr(seats, ?)', member.id);
      const before = totalsOf(world, others);
      const { message } = await world.run(member, '/forget-me');
      await world.press(member, 'Yes, erase my data', message);
      await world.eventually(() => textOf(message).includes('are erased'));
      await world.advance(MINUTE);
      await world.store.sql.flushJournal();

      expect(tracesOf(world, member)).toEqual([]);
      expect([...member.roles]).toEqual([]);
      if (open.length === 0) expect(totalsOf(world, others)).toEqual(before);
      const live = figures(world.store);
      world.store.rebuild(world.guild.id);
      expect(figures(world.store)).toEqual(live);
    }
    await world.stopBot();
    const store = openStore(world.databasePath, world.modules);
    importText(store, earlier);
    store.close();
    await world.startBot();
    expect(life.people.flatMap((member) => tracesOf(world, member))).toEqual([]);
  });
}

/** All rows but those that belong to one running bot, which hold tokens. A tally of nothing is no figure. */
function figures(store: Store) {
  const { tallies, ...rest } = dump(store);
  const counted = tallies!.filter((row) => (row as unknown[]).slice(4).some(Boolean));
  return { ...rest, tallies: counted, placements: [] };
}

function totalsOf({ store, guild, clock }: World, people: Member[]) {
  return people.map(({ id }) => new Standings(store).profile(guild.id, id, clock.now()).games);
}

/** Which of a person's id and name are in the bytes of the database's files, or in a packed log. */
function tracesOf({ store, databasePath }: World, { id, name }: Member): string[] {
  const texts = [
    exportOf(store),
    ...['', '-wal'].map((suffix) => readFileSync(databasePath + suffix, 'latin1')),
  ];
  return [id, name].filter((it) => texts.some((text) => text.includes(it)));
}
