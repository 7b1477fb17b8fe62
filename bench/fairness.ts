// Does the quickest finger win, or the quickest delivery? Races through discord.js, on a simulated clock.
import { Command } from 'commander';
import { VARIANTS, type Variant } from '../src/games/snap/rules/options.js';
import type { RaceEntry } from '../src/games/snap/rules/types.js';
import { at, range } from '../src/lib/lists.js';
import { seededRandom, type Random } from '../src/lib/random.js';
import { stampOf } from '../src/lib/snowflake.js';
import { CHILD, PARENT, playFamily } from '../test/games/snap/head-starts.js';
import build from '../test/support/build.js';
import { EDIT_STAMPS, SnapGame } from '../test/support/snap.js';
import { World } from '../test/support/world.js';
import { wholeNumber } from './arguments.js';
import { percent, target, verdict, type Target } from './targets.js';

const REACTION = [350, 750] as const;
const DELIVERY = [0, 300] as const;
const LATE = [900, 1900] as const;
const CLOCKS = { right: 0, '5 s ahead': 5000, '5 s behind': -5000 };
/** By seat. Each player is slower by as much, so that the races stay close. */
const HEAD_STARTS = [0, 500, 1500, 2000];
const LEVEL = [0, 0, 0, 0];
const TIE_WITHIN = 20;
const MOST_FALSE = 0.005;

interface Press {
  readonly seat: number;
  readonly stamp: number;
  /** The stamp, less any head start. */
  readonly counts: number;
  readonly arrival: number;
}

/** What the players did about one match, and the race that the bot logged for those presses. */
interface Contest {
  readonly variant: Variant;
  readonly presses: readonly Press[];
  readonly logged: RaceEntry | undefined;
}

interface Run {
  readonly contests: Contest[];
  falseCalls: number;
}

const { races, games, seed, asBot } = new Command('npm run bench:fairness --')
  .option('--races <count>', 'races in each row', wholeNumber(1), 1000)
  .option('--games <count>', 'between a parent and a child, in each cell', wholeNumber(1), 200)
  .option('--seed <number>', 'for the deals, reactions and delays', wholeNumber(0), 1)
  .option('--as-bot', 'refuse every edit by token, so that flips are sent as the bot')
  .parse()
  .opts<{ races: number; games: number; seed: number; asBot?: true }>();

const NO_TOKEN_EDITS = { tokenEditsCountAsFollowUps: true, channelFollowUps: { requests: 0, perMs: 60_000 } };
const rateLimits = asBot ? NO_TOKEN_EDITS : true;

/** An equal share of the races goes to each variant under each behaviour of `edited_timestamp`. */
async function play(skew: number, seenAfter: readonly [number, number], headStarts = LEVEL): Promise<Run> {
  const run: Run = { contests: [], falseCalls: 0 };
  const random = seededRandom(seed);
  const each = Math.ceil(races / (EDIT_STAMPS.length * VARIANTS.length));
  for (const editStamps of EDIT_STAMPS) {
    const world = await World.start({ editStamps, skew, seed: random.int(2 ** 30), rateLimits });
    try {
      for (const variant of VARIANTS) {
        const goal = run.contests.length + each;
        while (run.contests.length < goal)
          await playGame(world, variant, goal - run.contests.length, { run, random, seenAfter, headStarts });
      }
      const [lost] = world.discord.traffic.unanswered;
      if (lost) throw new Error(`Never answered: ${lost.description}`);
    } finally {
      await world.close();
    }
  }
  return run;
}

/** Four honest players, who know only what the table's message says, play up to that many matches. */
async function playGame(
  world: World,
  variant: Variant,
  matches: number,
  {
    run,
    random,
    seenAfter,
    headStarts,
  }: { run: Run; random: Random; seenAfter: readonly [number, number]; headStarts: number[] },
): Promise<void> {
  const between = ([least, most]: readonly [number, number]): number => least + random.int(most - least + 1);
  const people = world.people('Ana', 'Ben', 'Cy', 'Dee');
  const channel = world.discord.addChannel(world.guild);
  const game = await SnapGame.start(
    world,
    people,
    `variant:${variant} deck:short minutes:0`,
    channel,
    headStarts,
  );
  const pressesByMatch: Press[][] = [];

  game.onFlip = ({ call }) => {
    if (!call || pressesByMatch.length === matches) return;
    const presses: Press[] = [];
    pressesByMatch.push(presses);
    game.state.players.forEach(({ status }, seat) => {
      if (status !== 'in') return;
      const delayMs = between(DELIVERY);
      const headStart = at(headStarts, seat);
      world.clock.after(headStart + between(seenAfter) + between(REACTION), () => {
        const press = game.press(seat, call, { delayMs });
        const stamp = stampOf(press.id);
        if (press.state !== 'refused')
          presses.push({ seat, stamp, counts: stamp - headStart, arrival: stamp + delayMs });
      });
    });
  };
  await game.playUntil(() => pressesByMatch.length === matches);
  // Time for the last match's presses and verdict.
  await world.advance(4000 + Math.max(...headStarts));
  if (!game.isOver) await world.run(at(people, 0), '/snap stop', channel);

  const log = game.entries('race');
  for (const presses of pressesByMatch) {
    const logged = log.find(({ calls }) =>
      calls.some((call) => presses.some(({ stamp }) => stamp === call.at)),
    );
    run.contests.push({
      variant,
      presses: presses.toSorted((one, other) => one.counts - other.counts),
      logged,
    });
  }
  run.falseCalls += game.entries('false-call').length;
}

/** Presses are listed in the order in which they count. */
function isTie({ variant, presses: [first, second] }: Contest): boolean {
  return variant !== 'slapjack' && !!first && !!second && second.counts - first.counts <= TIE_WITHIN;
}

function firstToArrive({ presses }: Contest): Press {
  return presses.reduce((first, press) => (press.arrival < first.arrival ? press : first));
}

function share(part: number, whole: number): string {
  return `${part} (${percent(part / whole, 1)})`;
}

build();
const targets: Target[] = [];
console.log(
  `Four players, who take ${REACTION.join(' to ')} ms to react. ` +
    `Each press takes ${DELIVERY.join(' to ')} ms to reach the bot.`,
);
const prompt: Record<string, object> = {};
const rows = [LEVEL, HEAD_STARTS].flatMap((headStarts) =>
  Object.entries(CLOCKS).map(([name, skew]) => ({
    clock: headStarts === LEVEL ? name : `${name}, head starts`,
    skew,
    headStarts,
  })),
);
for (const { clock, skew, headStarts } of rows) {
  const { contests, falseCalls } = await play(skew, [0, 0], headStarts);
  const ties = contests.filter(isTie);
  const clear = contests.filter((contest) => !isTie(contest));
  const calledTie = ties.filter(({ logged }) => logged?.winner === null).length;
  const fair = clear.filter(({ presses, logged }) => logged?.winner === at(presses, 0).seat).length;
  const misled = clear.filter((contest) => firstToArrive(contest) !== contest.presses[0]).length;
  prompt[`clock ${clock}`] = {
    races: contests.length,
    'ties called': `${calledTie} of ${ties.length}`,
    'earliest stamp won': `${fair} of ${clear.length}`,
    'arrival would be wrong': share(misled, clear.length),
    'false calls': falseCalls,
  };
  targets.push(
    target(
      `Every race and tie is judged by its stamps: clock ${clock}`,
      `${fair} of ${clear.length}, ${calledTie} of ${ties.length}; ${falseCalls} false calls`,
      fair / clear.length === 1 && calledTie / ties.length === 1 && falseCalls === 0,
    ),
  );
}
console.table(prompt);

console.log(`The same players, who see each flip ${LATE.join(' to ')} ms late.`);
const late: Record<string, object> = {};
for (const [clock, skew] of Object.entries(CLOCKS)) {
  const { contests, falseCalls } = await play(skew, LATE);
  const presses = contests.flatMap((contest) => contest.presses).length;
  late[`clock ${clock}`] = {
    matches: contests.length,
    'honest presses': presses,
    'called false': share(falseCalls, presses),
  };
  targets.push(
    target(
      `Under ${percent(MOST_FALSE, 1)} of late presses are called false: clock ${clock}`,
      share(falseCalls, presses),
      falseCalls / presses < MOST_FALSE,
    ),
  );
}
console.table(late);

console.log(
  `A parent who takes ${PARENT.join(' to ')} ms and a child who takes ${CHILD.join(' to ')} ms: ` +
    `the child's share of the races, and of ${games} games.`,
);
const seeds = range(games).map((game) => seed * 1_000_003 + game);
const family: Record<string, Record<string, string>> = {};
for (const headStart of [0, 1000, 1250, 1500, 1750, 2000])
  for (const variant of VARIANTS) {
    const { races, childRaces, childGames, falseCalls } = playFamily(headStart, { variant }, seeds);
    const percents = [childRaces / races, childGames / games].map((it) => percent(it));
    (family[`${headStart} ms head start`] ??= {})[variant] = percents.join(', ');
    if (headStart === 1500)
      targets.push(
        target(
          `With 1.5 s the child wins 40 to 60% of the races: ${variant}`,
          `${share(childRaces, races)}; ${falseCalls} false calls`,
          Math.abs(childRaces / races - 0.5) <= 0.1 && falseCalls === 0,
        ),
      );
  }
console.table(family);
verdict(targets);
