import { setTimeout as sleep } from 'node:timers/promises';
import { MINUTE, SECOND } from '../../src/lib/clock.js';
import { at, sum } from '../../src/lib/lists.js';
import type { AnsweredRequest } from '../../src/local-discord/rest/rest-server.js';
import { eventually } from '../../test/support/crowd/venue.js';
import type { FullHouse } from './full-house.js';
import { ProbedBot } from './probed-bot.js';
import { spreadOf, type Spread } from './spread.js';

const PRESS_GAP = 50;
const LONGEST_WATCH = 20;

export interface RestartFigures {
  readonly tables: number;
  /** From starting the process to the first answered press; NaN if none was. */
  readonly firstAnswerMs: number;
  /** Of the presses made after that. */
  readonly acknowledgementMs: Spread;
  readonly unanswered: number;
  readonly watchedSeconds: number;
  /** Requests that answer no press. */
  readonly meanRequestsPerSecond: number;
  readonly peakRequestsPerSecond: number;
  readonly tablesShownAgain: number;
  /** Answers of 401, 403 and 429, which Discord bans a host for. */
  readonly refused: number;
  readonly errors: string[];
}

/** Kills the bot amid its games and starts it again. People only press Rules, so all other requests are its own. */
export async function measureRestart(house: FullHouse, seconds: number): Promise<RestartFigures> {
  const { venue } = house;
  const { discord, parties, random } = venue;
  venue.rest();
  await house.bot.child.stop('SIGKILL');
  await eventually(() => discord.connectedShards.length === 0, MINUTE);

  const began = Date.now();
  const perSecond: number[] = [];
  const shownAgain = new Set<unknown>();
  const times: number[] = [];
  const presses: Promise<void>[] = [];
  let [firstAnswerMs, unanswered, refused] = [NaN, 0, 0];
  discord.on('request', ({ route, status, at: time }: AnsweredRequest) => {
    const second = Math.floor((time - began) / SECOND);
    if (!route.endsWith('/callback')) perSecond[second] = (perSecond[second] ?? 0) + 1;
    if ([401, 403, 429].includes(status)) refused++;
  });
  for (const party of parties) party.on('screen', ({ kind }) => kind === party.kind && shownAgain.add(party));

  house.bot = new ProbedBot(venue);
  const presser = setInterval(() => {
    const party = at(parties, random.int(parties.length));
    if (!party.table) return;
    const counts = firstAnswerMs >= 0;
    const press = party.press(party.host, party.table, 'Rules').done.then((outcome) => {
      if (counts && outcome.state === 'failed') unanswered++;
      if (outcome.state !== 'answered') return;
      if (counts) times.push(outcome.afterMs);
      firstAnswerMs ||= Date.now() - began;
    });
    presses.push(press);
  }, PRESS_GAP);
  const watchedSeconds = Math.min(seconds, LONGEST_WATCH);
  await eventually(() => firstAnswerMs, MINUTE);
  await sleep(watchedSeconds * SECOND);
  clearInterval(presser);

  const counts = Array.from(perSecond, (count) => count ?? 0);
  // The last presses may yet be late.
  await Promise.all(presses);
  return {
    tables: parties.length,
    firstAnswerMs,
    acknowledgementMs: spreadOf(times),
    unanswered,
    watchedSeconds,
    meanRequestsPerSecond: sum(counts) / watchedSeconds,
    peakRequestsPerSecond: Math.max(0, ...counts),
    tablesShownAgain: shownAgain.size,
    refused,
    errors: house.bot.errors(),
  };
}
