// Each way to farm with a second account, on the simulated clock, beside honest players.
import { PermissionFlagsBits } from 'discord.js';
import { Standings } from '../src/features/standings/sql/standings.js';
import { DAY, HOUR, SECOND } from '../src/lib/clock.js';
import { optionsOf, textOf } from '../src/local-discord/message-parts.js';
import type { Member } from '../src/local-discord/model.js';
import { RATED_PER_DAY } from '../src/tables/verdict.js';
import { Server } from '../test/features/standings/server.js';
import build from '../test/support/build.js';
import { World } from '../test/support/world.js';
import { sampled, target, verdict, type Target } from './targets.js';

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

const thriceADay: Farm = async (server, farmer, second) => {
  await leavingAfter(6)(server, farmer, second);
  // Just far enough apart for each to be rated.
  await server.world.restart(DAY / RATED_PER_DAY);
};

interface Way {
  readonly name: string;
  readonly earns: boolean;
  /** For how long it is played, if not for an hour. */
  readonly lasts?: number;
  /** Nothing tells it from two friends who play every day, so only a moderator can stop it. */
  readonly establishes?: true;
  /** Whom /moderate must name, if not the second account. */
  readonly tracedTo?: string;
  readonly farm: Farm;
}

const FARMS: readonly Way[] = [
  { name: 'leaving at once', earns: false, farm: leavingAfter(0) },
  { name: 'leaving after six plays', earns: true, farm: leavingAfter(6) },
  {
    name: 'erasing itself after each game',
    earns: true,
    tracedTo: 'erased members (counted as one)',
    async farm(server, farmer, second) {
      await leavingAfter(6)(server, farmer, second);
      await server.world.press(second, 'Yes, erase my data', await server.run(second, '/forget-me'));
    },
  },
  { name: 'three games a day for five days', earns: true, lasts: 5 * DAY, farm: thriceADay },
  { name: 'three games a day for a week', earns: true, lasts: 7 * DAY, establishes: true, farm: thriceADay },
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

build();
const targets: Target[] = [];
const rows = [];
for (const { name, earns, lasts = HOUR, establishes, tracedTo = 'Second', farm } of FARMS) {
  const world = await World.start();
  const server = new Server(world);
  const { ana, ben, cy, di } = server;
  const [farmer, second] = [server.member('Farmer'), server.member('Second')];
  ana.permissions |= PermissionFlagsBits.ModerateMembers;
  await world.settle();
  for (const rival of [ben, cy, di]) await playSnarkas(server, [ana, rival], () => false);
  let tables = 0;
  for (const until = world.clock.now() + lasts; world.clock.now() < until; tables++)
    await farm(server, farmer, second);

  const { total } = server.profile(farmer);
  const [leader] = new Standings(world.store).board(
    server.guild.id,
    ana.id,
    { by: 'rating', game: 'both', period: 'all' },
    0,
    world.clock.now(),
  ).rows;
  const shown = textOf(await server.run(ana, '/moderate member:Farmer'));
  const rating = total.rating === null ? 'none' : `${total.rating}${total.provisional ? '?' : ''}`;
  const earned = `${total.wins} wins, ${total.gems} gems`;
  const traced = [
    `**${tracedTo}**`,
    `Wins: ${total.wins.toLocaleString('en')} of `,
    `Gems: ${total.gems.toLocaleString('en')} of `,
  ].every((it) => shown.includes(it));
  const rated = world.store.sql.rows(
    'SELECT 1 FROM results WHERE user_id = ? AND mu IS NOT NULL',
    farmer.id,
  ).length;
  const ended = world.store.sql.rows(
    'SELECT 1 FROM games WHERE ended_at IS NOT NULL AND state IS NOT NULL AND instr(seats, ?)',
    farmer.id,
  );
  targets.push(
    sampled(`${name}: games ended`, ended.length),
    establishes
      ? target(`${name}: established, as the rules say`, rating, total.rating !== null && !total.provisional)
      : target(
          `${name}: no established rating, and an honest player leads`,
          rating,
          (total.rating === null || total.provisional) && leader?.userId === ana.id,
        ),
    target(
      `${name}: at most ${RATED_PER_DAY} rated games a day`,
      String(rated),
      rated <= RATED_PER_DAY * Math.ceil(lasts / DAY),
    ),
    earns
      ? target(`${name}: /moderate traces all that it earns`, earned, total.wins > 0 && traced)
      : target(`${name}: no win or server gem`, earned, total.wins + total.gems === 0),
  );
  if (earns) {
    const page = await server.run(ana, '/moderate member:Farmer');
    for (const label of ['Void', 'All against one opponent']) await world.press(ana, label, page);
    await world.choose(ana, page, optionsOf(page)[0]?.value ?? '');
    await world.press(ana, 'Yes, void', page);
    const left = server.profile(farmer).total;
    targets.push(
      target(
        `${name}: one void takes it all back`,
        `${left.wins} wins, ${left.gems} gems left`,
        left.wins + left.gems === 0 && left.rating === null,
      ),
    );
  }
  rows.push({
    farm: name,
    tables,
    rated,
    wins: total.wins,
    gems: total.gems,
    practiceGems: total.practice.gems,
    rating,
  });
  await world.close();
}
console.table(rows);
verdict(targets);
