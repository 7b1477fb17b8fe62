import { PermissionFlagsBits } from 'discord.js';
import { expect, test } from 'vitest';
import { MINUTE, SECOND } from '../../../src/lib/clock.js';
import { range, sum } from '../../../src/lib/lists.js';
import { seededRandom } from '../../../src/lib/random.js';
import type { Member } from '../../../src/local-discord/model.js';
import { isPerson } from '../../../src/tables/record.js';
import { openWorld } from '../../support/open-world.js';
import { exportOf } from '../../support/sample-games.js';
import { plain, Server } from './server.js';

/** The names on a screen's line with the cup. */
function crowned(text: string, people: Member[]) {
  const line = /🏆.*/.exec(text)?.[0] ?? '';
  return people.filter(({ name }) => line.includes(name)).map(({ id }) => id);
}

test('whoever leaves, dawdles, stops or restarts, every screen follows the record and the ledger', async () => {
  const world = await openWorld();
  const whys = new Set<string>();
  const hands = new Set<boolean>();
  for (const seed of range(10)) {
    const random = seededRandom(seed);
    const server = new Server(world);
    await world.settle();
    const people = [server.ana, server.ben, server.cy, server.di].slice(0, 2 + (seed % 3));
    for (const member of people) member.permissions |= PermissionFlagsBits.ManageMessages;
    const kind = seed % 4 === 3 ? 'snap' : 'snarkas';
    const game =
      kind === 'snap'
        ? await server.snap(people, 'minutes:1')
        : await server.snarkas(people, 'turn_seconds:10');
    if ('callMatches' in game) game.callMatches();
    const calm = [2, 26, 50][seed % 3]!;
    for (let step = 0; !game.record.ending; step++) {
      const [roll, member] = [step < calm ? 9 : random.int(9), people[random.int(people.length)]!];
      if (roll === 0) await server.concede(member, `/${kind} leave`);
      else if (roll === 1) await server.concede(member, `/${kind} stop`);
      else if (roll === 2 && kind === 'snarkas') await world.restart();
      else if (roll === 3) await world.advance(MINUTE);
      else if ('turn' in game && game.turn) await game.play();
      else await world.advance(2 * SECOND);
    }
    await world.advance(10 * SECOND);

    const { id, seats, winners, verdict } = game.record;
    whys.add(verdict!.why);
    const winnerIds = winners
      .map((seat) => seats[seat])
      .filter(isPerson)
      .map(({ userId }) => userId);
    const ending = server.ending();
    const replay = await server.forge(
      server.ana,
      await server.run(server.ana, '/help'),
      `replay-step:${id}:last:999`,
    );
    const exported = JSON.parse(exportOf(world.store, [server.guild.id]));
    expect([crowned(ending, people), crowned(replay, people), exported.games[0].winners], ending).toEqual([
      winnerIds,
      winnerIds,
      winners,
    ]);
    for (const member of people) {
      const won = winnerIds.includes(member.id);
      const { total } = server.profile(member);
      const own = world.store.games.credits(id).filter(({ userId }) => userId === member.id);
      const inLedger = (practice: boolean) =>
        sum(own.filter((it) => it.practice === practice).map(({ gems }) => gems));
      const line = ending.match(new RegExp(`^(-# )?${member.name} [^&].*`, 'gm'))?.at(-1) ?? '';
      const said = [/\+(\d+)💎(?! practice)/, /\+(\d+)💎 practice/].map((it) =>
        Number(it.exec(line)?.[1] ?? 0),
      );
      // Gems that are just the side's score aren't said twice.
      const [, shown, unfinished = 0] =
        new RegExp(`${member.name}.*: (\\d+)💎$(?:\\n-# (\\d+)💎 of them)?`, 'm').exec(ending) ?? [];
      const score = ending.includes('No round was finished') ? 0 : Number(shown) - Number(unfinished);
      const claimed =
        kind === 'snap' || /💎|no gems/.test(line)
          ? said
          : line.includes('as practice')
            ? [0, score]
            : [score, 0];
      expect([total.wins, ...claimed, total.gems], ending).toEqual([
        Number(won),
        inLedger(false),
        inLedger(true),
        inLedger(false),
      ]);
      const hand = world
        .sees(member, server.channel)
        .find((it) => it.onlyFor && plain(it).startsWith('Game over'));
      if (!hand) continue;
      expect(plain(hand).includes('you won')).toBe(won);
      hands.add(won);
    }
  }
  expect(whys.size).toBeGreaterThanOrEqual(3);
  expect(hands).toEqual(new Set([true, false]));
});
