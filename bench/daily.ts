// The morning rush: many servers ask for their first daily hand, while some people ask the coach for a review.
import { setTimeout as sleep } from 'node:timers/promises';
import { Command } from 'commander';
import { MINUTE, SECOND } from '../src/lib/clock.js';
import { at, range } from '../src/lib/lists.js';
import { fraction } from '../src/lib/random.js';
import type { Interaction } from '../src/local-discord/interaction.js';
import { optionsOf, textOf } from '../src/local-discord/message-parts.js';
import type { Channel, Member, Message } from '../src/local-discord/model.js';
import { connect } from '../src/store/database/sqlite.js';
import build from '../test/support/build.js';
import { ChildBot } from '../test/support/child-bot.js';
import { idFor } from '../test/support/controls.js';
import { eventually, loggedErrors, Venue } from '../test/support/crowd/venue.js';
import { median } from '../test/support/statistics.js';
import { wholeNumber } from './arguments.js';
import { fixed, markdown, sampled, target, verdict } from './targets.js';

const HAND_LIMIT = 2 * SECOND;
const REVIEW_LIMIT = 2;
const PATIENCE = MINUTE;

const { servers, seconds, reviews, seed } = new Command('npm run bench:daily --')
  .option('--servers <count>', 'in each, one member asks for the day’s first hand', wholeNumber(1), 500)
  .option('--seconds <count>', 'within which they ask', wholeNumber(1), 60)
  .option('--reviews <count>', 'before the rush, and again during it', wholeNumber(1), 5)
  .option('--seed <number>', 'for the moments of asking', wholeNumber(0), 1)
  .parse()
  .opts<{ servers: number; seconds: number; reviews: number; seed: number }>();

interface Player {
  readonly member: Member;
  readonly screen: Message;
}

build();
const venue = await Venue.open({ seed, rateLimits: true });
const { discord } = venue;
const [home, ...others] = range(servers + 1).map(() => at(venue.addServer(), 0)) as [Channel, ...Channel[]];
const bot = await ChildBot.start(venue.child);
try {
  // The coach remembers a review, so each needs a game of its own. Equal plays make these equal work.
  const reviewers = await Promise.all(range(1 + 2 * reviews).map(() => finishedPlayer(home)));
  if (!(await eventually(() => parsOwed() === 0, PATIENCE))) throw new Error('The first deal got no par');
  const review = (): Promise<number> => timed(() => reviewed(reviewers.pop() as Player));
  // The first also loads the coach and the painter.
  await review();
  const usual: number[] = [];
  while (usual.length < reviews) usual.push(await review());

  const began = performance.now();
  const until = (share: number): Promise<void> =>
    sleep(Math.max(0, began + share * seconds * SECOND - performance.now()));
  const hands = others.map((channel) =>
    until(fraction(venue.random)).then(() => timed(() => dealtPlayer(channel))),
  );
  const [rushed, queues]: [number[], number[]] = [[], []];
  while (rushed.length < reviews) {
    await until((rushed.length + 0.5) / reviews);
    queues.push(parsOwed());
    rushed.push(await review());
  }
  const waits = await Promise.all(hands);
  const parsFound = servers - parsOwed();

  const ms = (time: number): string => `${fixed(time)} ms`;
  const rows = Object.entries({
    'First hand': waits,
    'Review, before': usual,
    'Review, in the rush': rushed,
  }).map(([name, times]) => [name, fixed(times.length), ms(median(times)), ms(Math.max(...times))]);
  console.log(`${servers} servers asked within ${seconds} s.\n`);
  console.log(`${markdown(['', 'Count', 'Median', 'Slowest'], ...rows)}\n`);
  const [slowest, slowdown] = [Math.max(...waits), Math.max(...rushed) / median(usual)];
  const faults =
    loggedErrors(bot.output).length + discord.traffic.unanswered.length + discord.traffic.malformed.length;
  verdict([
    target(`Every first hand within ${ms(HAND_LIMIT)}`, ms(slowest), slowest <= HAND_LIMIT),
    target(
      `Every review within ${REVIEW_LIMIT}× the usual median`,
      `${fixed(slowdown, 2)}×`,
      slowdown <= REVIEW_LIMIT && usual.every(Number.isFinite),
    ),
    target('No error, late answer or malformed request', faults, faults === 0),
    sampled('Deals waiting for par as a review began, the fewest', Math.min(...queues)),
    sampled('Pars worked out during the rush', parsFound),
  ]);
} finally {
  await bot.stop('SIGKILL');
  await venue.close();
}

/** In milliseconds. What never arrives takes for ever. */
async function timed(work: () => Promise<unknown>): Promise<number> {
  const began = performance.now();
  try {
    await work();
    return performance.now() - began;
  } catch (error) {
    console.error((error as Error).message);
    return Infinity;
  }
}

/** The answer, once it shows what was asked for. */
async function shown(asked: Interaction, isThere: (message: Message) => unknown): Promise<Message> {
  await asked.done;
  const { message } = asked;
  if (await eventually(() => isThere(message), PATIENCE)) return message;
  throw new Error(`${asked.description}, and got no further than: ${textOf(message)}`);
}

async function dealtPlayer(channel: Channel): Promise<Player> {
  const member = discord.addMember(channel.guild, 'Ana');
  const screen = await shown(discord.run(member, channel, '/daily'), (it) => idFor(it, 'daily'));
  await shown(discord.press(member, screen, 'Play'), (it) => optionsOf(it).length > 0);
  return { member, screen };
}

async function finishedPlayer(channel: Channel): Promise<Player> {
  const { member, screen } = await dealtPlayer(channel);
  for (let menu; (menu = idFor(screen, 'daily-play'));) {
    const played = discord.choose(member, screen, at(optionsOf(screen), 0).value);
    await shown(played, (it) => idFor(it, 'daily-play') !== menu);
  }
  return { member, screen };
}

function reviewed({ member, screen }: Player): Promise<Message> {
  return shown(discord.press(member, screen, 'Review'), (it) => textOf(it).includes('accuracy'));
}

function parsOwed(): number {
  const db = connect(venue.database, { readonly: true });
  try {
    return db.prepare('SELECT count(*) FROM pars_owed').pluck().get() as number;
  } finally {
    db.close();
  }
}
