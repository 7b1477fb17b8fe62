// An hour of each way to farm with a second account, on the simulated clock, beside honest players.
import { PermissionFlagsBits } from 'discord.js';
import { HOUR, SECOND } from '../src/lib/clock.js';
import { optionsOf, textOf } from '../src/local-discord/message-parts.js';
import type { Member } from '../src/local-discord/model.js';
import { Server } from '../test/standings/server.js';
import { World } from '../test/support/world.js';

/** A quick hand at a menu. */
const A_PLAY = 3 * SECOND;

type Farm = (server: Server, farmer: Member, second: Member) => Promise<void>;

/** Plays Snarkas until `done`. `pick` gets the player and their options, of which the greediest come first. */
async function playSnarkas(
  server: Server,
  people: Member[],
  done: (plays: number) => boolean,
  pick = (_: Member, values: string[]): string | undefined => values[0],
): Promise<void> {
  const { world } = server;
  const game = await server.snarkas(people);
  while (!game.record.ending && !done(game.state.turnNumber)) {
    await world.advance(A_PLAY);
    const { turn } = game;
    if (!turn) continue;
    const values = optionsOf(turn.hand).map(({ value }) => value);
    await world.choose(turn.member, turn.hand, pick(turn.member, values) ?? '');
  }
}

const leavingAfter =
  (plays: number): Farm =>
  async (server, farmer, second) => {
    await playSnarkas(server, [farmer, second], (made) => made >= 2 * plays);
    await server.concede(second, '/snarkas leave');
    await server.concede(farmer, '/snarkas stop');
    await server.world.advance(10 * SECOND);
  };

const FARMS: readonly { name: string; earns: boolean; farm: Farm }[] = [
  { name: 'leaving at once', earns: false, farm: leavingAfter(0) },
  { name: 'leaving after six plays', earns: true, farm: leavingAfter(6) },
  {
    name: 'an idle Snap opponent',
    earns: false,
    async farm(server, farmer, second) {
      const game = await server.snap([farmer, second], 'pace:fast');
      game.callMatches((seat) => (seat === 0 ? 400 : null));
      await game.playUntil();
    },
  },
  {
    name: 'feeding SNARKASes',
    earns: true,
    // The second account only lays cards, for the farmer to clear.
    farm: (server, farmer, second) =>
      playSnarkas(
        server,
        [farmer, second],
        () => false,
        (member, values) => values.at(member === second ? -1 : 0),
      ),
  },
];

const failures: string[] = [];
const rows = [];
for (const { name, earns, farm } of FARMS) {
  const world = await World.start();
  const server = new Server(world);
  const { ana, ben, cy, di } = server;
  const [farmer, second] = [server.member('Farmer'), server.member('Second')];
  ana.permissions |= PermissionFlagsBits.ModerateMembers;
  await world.settle();
  for (const rival of [ben, cy, di]) await playSnarkas(server, [ana, rival], () => false);
  let tables = 0;
  for (const until = world.clock.now() + HOUR; world.clock.now() < until; tables++)
    await farm(server, farmer, second);

  const { total } = server.profile(farmer);
  const [leader] = world.store.standings.board(
    server.guild.id,
    ana.id,
    { by: 'rating', game: 'both', period: 'all' },
    0,
    world.clock.now(),
  ).rows;
  const shown = textOf(await server.run(ana, '/moderate member:Farmer'));
  const expect = (holds: boolean, what: string): unknown => holds || failures.push(`${name}: ${what}`);
  expect(total.rating === null || total.provisional, 'the rating is established');
  expect(leader?.userId === ana.id, 'the honest player does not lead the ratings');
  if (!earns) expect(total.wins + total.gems === 0, 'it earned a win or a server gem');
  else
    for (const [figure, all] of [
      ['Wins', total.wins],
      ['Gems', total.gems],
    ] as const)
      expect(
        shown.includes('**Second**') && shown.includes(`${figure}: ${all.toLocaleString('en')} of `),
        `/moderate does not trace all ${figure}`,
      );
  const rating = total.rating === null ? 'none' : `${total.rating}${total.provisional ? '?' : ''}`;
  rows.push({
    farm: name,
    tables,
    wins: total.wins,
    gems: total.gems,
    practiceGems: total.practice.gems,
    rating,
  });
  await world.close();
}
console.table(rows);
for (const failure of failures) console.error(failure);
process.exitCode = Number(failures.length > 0);
