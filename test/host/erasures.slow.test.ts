import { describe, expect, test } from 'vitest';
import { TOURNAMENTS } from '../../src/features/tournaments/list.js';
import { at } from '../../src/lib/lists.js';
import { seededRandom, shuffled } from '../../src/lib/random.js';
import { buttonsOf } from '../../src/local-discord/message-parts.js';
import type { Member } from '../../src/local-discord/model.js';
import { isAnonymous } from '../../src/tables/anonymous.js';
import { concede } from '../support/controls.js';
import { forgetMe } from '../support/host.js';
import { checkStore } from '../support/invariants.js';
import { Cup } from '../support/tournament.js';
import { club } from './club.js';

type Club = Awaited<ReturnType<typeof club>>;

const ANONYMOUS = expect.stringMatching(/^anonymous:/);

describe.each([
  ['this version', (text: string) => text],
  [
    'a version that recorded no erasures',
    (text: string) => JSON.stringify({ ...JSON.parse(text), erased: undefined }),
  ],
])('an export of %s', (_, written) => {
  test('erases nobody who took an erased entrant’s place in a sign-up', async () => {
    const { world, host, ana, ben, cy, di, eve, give, gemsOf, isNamed } = await club();
    const cup = await Cup.signUp(world, [cy, di, eve]);
    const [backup, board] = [host.backup(), cup.boards[0]!];
    const [join, start] = ['Join', 'Start'].map(
      (label) => buttonsOf(board).find((it) => it.label === label)!.custom_id!,
    ) as [string, string];
    async function startWith(member: Member) {
      await world.settled(world.discord.forge(member, cup.boards[0]!, join));
      await world.settled(world.discord.forge(cy, cup.boards[0]!, start));
      await cup.breathe();
      expect([cup.record.entrants[3]!.userId, cup.record.rounds.length]).toEqual([member.id, 1]);
    }
    await startWith(ana);
    await forgetMe(world, ana);
    const text = written(host.export());
    await host.restore(backup);
    give(ben, 903);
    await startWith(ben);
    expect(await host.import(text)).not.toContain('Erased');
    expect([gemsOf(ben), isNamed(ana), cup.record.entrants[3]!.userId]).toEqual([903, false, ben.id]);
  });

  test('erases an entrant of a tournament that both copies saw begin, and no late joiner', async () => {
    const { world, host, ana, ben, cy, di, eve, restoreOnNewDisk, isNamed, give, gemsOf } = await club();
    const [fay, gus] = world.people('Fay', 'Gus');
    const cup = await Cup.start(world, [cy, ben, di, eve]);
    const backup = host.backup();
    /** Puts somebody at the end of the list, where no round has them yet. */
    function joinLate({ id, name }: Member) {
      const { record } = cup;
      TOURNAMENTS.put(world.store, {
        ...record,
        entrants: [...record.entrants, { userId: id, name, status: 'in' }],
      });
    }
    joinLate(fay);
    for (const member of [fay, ben]) await forgetMe(world, member);
    const text = written(host.export());
    await restoreOnNewDisk(backup);
    joinLate(gus);
    give(gus, 7);
    expect((await host.import(text)).match(/Erased user \d+ \S+/g)).toEqual([
      expect.stringContaining(ben.id),
    ]);
    expect([gemsOf(gus), isNamed(ben), isNamed(ana)]).toEqual([7, false, false]);
  });

  test.each(['starts', 'is stopped'])('erases nobody who took their seat in a lobby that %s', async (how) => {
    const { world, host, ana, ben, cy, give, gemsOf, seats } = await club();
    const lobby = await world.run(cy, '/snarkas start');
    const backup = host.backup();
    const [join, start] = ['Join', 'Start'].map(
      (label) => buttonsOf(lobby.message).find((it) => it.label === label)!.custom_id!,
    ) as [string, string];
    async function goOnWith(member: Member) {
      await world.settled(world.discord.forge(member, world.sees(null).at(-1)!, join));
      if (how === 'starts') await world.settled(world.discord.forge(cy, world.sees(null).at(-1)!, start));
      await concede(world, cy, '/snarkas stop');
      expect(seats(lobby.id)).toContain(member.id);
    }
    await goOnWith(ana);
    await forgetMe(world, ana);
    const text = written(host.export());
    await host.restore(backup);
    give(ben, 903);
    await goOnWith(ben);
    expect(await host.import(text)).not.toContain('Erased');
    expect([gemsOf(ben), seats(lobby.id).sort()]).toEqual([903, [ben.id, cy.id].sort()]);
  });

  test('erases them from a game that went two ways and from its rematch, and spares what they played since', async () => {
    const { world, host, ana, ben, play, seats, give, gemsOf, restoreOnNewDisk } = await club();
    const first = await play(ana, ben);
    const { id: second } = await world.press(ana, 'Rematch');
    await world.press(ben, 'Join', world.sees(null).at(-1)!);
    await world.press(ana, 'Start');
    const backup = host.backup();
    await forgetMe(world, ana);
    const text = written(host.export());
    await restoreOnNewDisk(backup);
    await concede(world, ana, '/snarkas stop');
    const later = await play(ana, ben);
    give(ana, 12);

    const said = await host.import(text);
    expect(said.match(/Erased user .*/g)).toEqual([
      expect.stringMatching(
        `${ana.id} ."Ana". in server ${world.guild.id}: the file (records|has .* games .(${first}|${second}))`,
      ),
    ]);
    expect(said).toContain(`went another way here, and were kept: ${second}`);
    for (const id of [first, second]) expect(seats(id).sort()).toEqual([ben.id, ANONYMOUS]);
    expect([seats(later).sort(), gemsOf(ana)]).toEqual([[ana.id, ben.id].sort(), 12]);
    expect(world.store.members.nameOf(world.guild.id, ana.id)).toBe('Ana');
    expect(await host.import(text)).not.toContain('Erased');
  });

  test('leaves alone somebody who came back, whichever way round it meets the older data', async () => {
    const { world, host, ana, ben, play, seats } = await club();
    const before = await play(ana, ben);
    const [backup, older] = [host.backup(), written(host.export())];
    await forgetMe(world, ana);
    const after = await play(ana, ben);
    const newer = host.export();
    for (const text of [older, written(newer)]) expect(await host.import(text)).not.toContain('Erased');
    expect(host.export()).toBe(newer);
    await host.restore(backup);
    for (const text of [written(newer), older]) expect(await host.import(text)).not.toContain('Erased');
    expect([seats(before).includes(ana.id), seats(after).includes(ana.id)]).toEqual([false, true]);
    expect(JSON.parse(host.export()).games).toEqual(JSON.parse(newer).games);
  });

  describe('from before an erasure brings nothing back of somebody who has since', () => {
    /** Exports what `goOn` leads to, erases Ana, and restores a backup from before both. She comes back as Anew. */
    async function comeBack({ world, host, ana }: Club, goOn: () => Promise<unknown>, joinId: string) {
      const backup = host.backup();
      await goOn();
      const text = written(host.export());
      await forgetMe(world, ana);
      await host.restore(backup);
      ana.name = 'Anew';
      await world.settled(world.discord.forge(ana, world.sees(null).at(-1)!, joinId));
      expect(host.export()).toContain('"Anew"');
      await host.import(text);
      expect(host.export()).not.toContain('"Ana"');
      checkStore(world.store);
    }

    test('joined the same tournament late, and that entry stays', async () => {
      const here = await club();
      const { world, ana, ben, cy, di } = here;
      const cup = await Cup.start(world, [cy, ana, ben, di]);
      const playRound = async () => {
        for (const called of cup.called) await cup.ready(called);
        for (const called of cup.called) await cup.concede(called);
      };
      await comeBack(here, playRound, `cup-join:${cup.id}`);
      expect(cup.record.entrants.map((it) => it.userId)).toEqual([cy.id, ANONYMOUS, ben.id, di.id, ana.id]);
    });

    test('signed up again', async () => {
      const here = await club();
      const { world, ana, ben, cy, di } = here;
      const cup = await Cup.signUp(world, [cy, ana, ben, di]);
      const start = () => world.press(cy, 'Start').then(() => cup.breathe());
      await comeBack(here, start, `cup-join:${cup.id}`);
      expect(cup.record.entrants.map((it) => it.userId)).toEqual([cy.id, ANONYMOUS, ben.id, di.id]);
    });

    test('joined the same lobby', async () => {
      const here = await club();
      const { world, ana, cy, seats } = here;
      const { id } = await world.run(cy, '/snarkas start');
      const play = async () => {
        await world.press(ana, 'Join');
        await world.press(cy, 'Start');
        await concede(world, cy, '/snarkas stop');
      };
      await comeBack(here, play, `join:${id}`);
      expect(seats(id).sort()).toEqual([cy.id, ANONYMOUS]);
    });
  });
});

test.each([1, 2, 3])(
  'in the random life %i, a game names just those who have not been erased since it began',
  async (seed) => {
    const { world, host, ana, ben, cy, play, seats } = await club();
    const [random, people] = [seededRandom(seed), [ana, ben, cy]];
    const pick = <T>(items: T[]): T => at(items, random.int(items.length));
    const [backups, exports] = [[host.backup()], [host.export()]];
    /** By game, whom it must still name. */
    const named = new Map<string, Member[]>();
    async function game() {
      const pair = shuffled(people, random).slice(0, 2);
      named.set(await play(...pair), pair);
    }
    const deeds = [
      game,
      game,
      async () => {
        const member = pick(people);
        await forgetMe(world, member);
        for (const [id, pair] of named)
          named.set(
            id,
            pair.filter((it) => it !== member),
          );
      },
      () => [backups.push(host.backup()), exports.push(host.export())],
      () => host.restore(pick(backups)),
      () => host.import(pick(exports)),
    ];
    for (let step = 0; step < 30; step++) {
      await pick<() => unknown>(deeds)();
      for (const [id, pair] of named)
        if (world.store.games.find(id))
          expect(seats(id).filter((it) => !isAnonymous(it))).toEqual(pair.map((it) => it.id));
    }
    checkStore(world.store);
  },
);
