// The figures as Markdown tables, ready for docs/measurements.md, and the targets that they are held to.
import { SECOND } from '../../src/lib/clock.js';
import { sum } from '../../src/lib/lists.js';
import { fixed, markdown, percent, target, type Target } from '../targets.js';
import { FLIP_TOLERANCE, PLAY_GAP, type LoadFigures } from './full-house.js';
import type { HeapFigures } from './heap.js';
import type { Traffic } from './meter.js';
import type { RestartFigures } from './restart.js';
import type { Spread } from './spread.js';
import type { Usage } from './usage.js';

const KB = 1024;
const MB = 1024 * KB;
const TIMES_BARE = 3;
/** Compiled code and the bounded list of recent interaction ids grow a little; 200 bytes a game would not fit. */
const HEAP_SLACK = 2 * MB;
/** An eighth of what 1,000 tables send in play. Discord's global limit is checked by its 429s. */
const FLOOD = 100;

export interface Figures {
  readonly loads: { readonly bot: LoadFigures; readonly bare: Traffic }[];
  restart?: RestartFigures;
  heap?: HeapFigures;
}

const spread = ({ p50, p99, max }: Spread, digits = 1): string =>
  [p50, p99, max].map((ms) => fixed(ms, digits)).join(' / ');
const busy = ({ cpuMs, seconds }: Usage): string => percent(cpuMs / SECOND / seconds);
const delay = (usage: Usage): string => `${fixed(usage.loopDelayP99Ms)} / ${fixed(usage.loopDelayMaxMs)}`;
const perTable = (load: LoadFigures, what: 'heap' | 'rss'): number =>
  (load.loaded[what] - load.idle[what]) / load.tables / KB;
const cpuPerTable = ({ bot, tables }: LoadFigures): number => bot.cpuMs / bot.seconds / tables;
const rateLimited = ({ rateLimitedByRoute }: Traffic): string[] =>
  Object.entries(rateLimitedByRoute).map(([route, count]) => `${count} on ${route}`);

const TRAFFIC_ROWS: Record<string, (traffic: Traffic) => string> = {
  'Requests a second': (it) => fixed(it.requestsPerSecond),
  'Presses a second': (it) => fixed(it.pressesPerSecond),
  'Acknowledgement p50 / p99 / max, ms': (it) => spread(it.acknowledgementMs),
  'CPU per request, ms': (it) => fixed(it.cpuMsPerRequest, 2),
  'Bot: share of a core': (it) => busy(it.bot),
  'Bot: event-loop delay p99 / max, ms': (it) => delay(it.bot),
  'Discord and players: share of a core': (it) => busy(it.discord),
  'Discord and players: delay p99 / max, ms': (it) => delay(it.discord),
  'Time stolen from the virtual machine': (it) => percent(it.bot.stolen),
};

const TABLE_ROWS: Record<string, (load: LoadFigures) => string> = {
  'Flip lateness p50 / p99 / max, ms': (it) => spread(it.flipLatenessMs, 0),
  'Heap idle / loaded, MB': (it) => `${fixed(it.idle.heap / MB)} / ${fixed(it.loaded.heap / MB)}`,
  'RSS idle / loaded, MB': (it) => `${fixed(it.idle.rss / MB)} / ${fixed(it.loaded.rss / MB)}`,
};

export function loadTable({ loads }: Figures): string {
  return markdown(
    ['', ...loads.flatMap(({ bot }) => [`${fixed(bot.tables)} tables`, 'bare bot'])],
    ...Object.entries(TRAFFIC_ROWS).map(([name, cell]) => [
      name,
      ...loads.flatMap(({ bot, bare }) => [cell(bot), cell(bare)]),
    ]),
    ...Object.entries(TABLE_ROWS).map(([name, cell]) => [
      name,
      ...loads.flatMap(({ bot }) => [cell(bot), '']),
    ]),
  );
}

export function errorsOf({ loads, restart, heap }: Figures): string[] {
  return [...loads.map(({ bot }) => bot), restart, heap].flatMap((part) => part?.errors ?? []);
}

export function targetsOf(figures: Figures): Target[] {
  const { loads, restart, heap } = figures;
  const [smallest, largest] = [loads[0], loads.at(-1)];
  const errors = errorsOf(figures);
  return [
    ...(largest
      ? [...faultTargets(loads.map(({ bot }) => bot)), ...loadTargets(largest.bot, largest.bare)]
      : []),
    ...(smallest && largest && smallest !== largest ? [scaleTarget(smallest.bot, largest.bot)] : []),
    ...(restart ? restartTargets(restart) : []),
    ...(heap ? [heapTarget(heap)] : []),
    target('No error or malformed request', fixed(errors.length), errors.length === 0),
  ];
}

/** These count under every load, not only the largest. */
function faultTargets(loads: readonly Traffic[]): Target[] {
  const late = sum(loads.map(({ unanswered }) => unanswered));
  const limited = loads.flatMap(rateLimited);
  return [
    target(
      'No acknowledgement later than 3 s',
      `${fixed(late)} late`,
      late === 0 && loads.every(({ acknowledgementMs }) => acknowledgementMs.count > 0),
    ),
    target('No 429', limited.join(', ') || '0', limited.length === 0),
  ];
}

function loadTargets(load: LoadFigures, bare: Traffic): Target[] {
  const { acknowledgementMs, snap, snarkas } = load;
  const playsDue = (Math.ceil(load.tables / 2) * SECOND) / PLAY_GAP;
  // An overloaded yardstick would let anything pass.
  const bareKeptUp =
    bare.unanswered === 0 &&
    rateLimited(bare).length === 0 &&
    bare.requestsPerSecond >= 0.9 * load.requestsPerSecond;
  const timesBare = (what: string, own: number, yardstick: number): Target =>
    target(
      `${what} within ${TIMES_BARE} × the bare bot's`,
      `${fixed(own / yardstick, 2)} ×${bareKeptUp ? '' : ', but the bare bot did not keep up'}`,
      bareKeptUp && own <= TIMES_BARE * yardstick,
    );
  const memory = (name: string, kb: number): Target =>
    target(`${name} under 100 KB a table`, `${fixed(kb)} KB`, kb > 0 && kb < 100);
  return [
    target(
      `${fixed(load.tables)} tables keep up ${fixed(playsDue)} Snarkas plays a second`,
      `${fixed(load.playsPerSecond)}, beside ${fixed(load.flipsPerSecond)} flips`,
      load.playsPerSecond >= 0.9 * playsDue,
    ),
    timesBare('Acknowledgement p99', acknowledgementMs.p99, bare.acknowledgementMs.p99),
    timesBare('CPU per request', load.cpuMsPerRequest, bare.cpuMsPerRequest),
    target(
      `99% of flips within ${FLIP_TOLERANCE} ms of their time`,
      `${percent(load.flipsOnTime, 2)} of ${fixed(load.flipLatenessMs.count)}`,
      load.flipsOnTime >= 0.99,
    ),
    memory('Heap after collection', perTable(load, 'heap')),
    memory('RSS', perTable(load, 'rss')),
    target(
      'One request per flip',
      `${fixed(snap.requests / snap.flips, 3)}, and ${fixed(snap.announcements / snap.flips, 2)} for results`,
      snap.flips > 0 && snap.requests <= snap.flips,
    ),
    target(
      'Per play: acknowledgement, table, other hands',
      `${fixed(snarkas.requests / snarkas.plays, 2)} of ${fixed(snarkas.allowed / snarkas.plays, 2)}; ${fixed(snarkas.overAllowance)} of ${fixed(snarkas.plays)} plays over`,
      snarkas.plays > 0 && snarkas.overAllowance === 0,
    ),
  ];
}

function scaleTarget(small: LoadFigures, large: LoadFigures): Target {
  const [cpu, heap] = [cpuPerTable, (load: LoadFigures) => perTable(load, 'heap')];
  return target(
    `Cost per table no higher than at ${fixed(small.tables)}`,
    `CPU ${fixed(cpu(large) / cpu(small), 2)} ×, heap ${fixed(heap(large) / heap(small), 2)} ×`,
    cpu(large) <= cpu(small) && heap(large) <= heap(small),
  );
}

function restartTargets(it: RestartFigures): Target[] {
  return [
    target(
      `A restart with ${fixed(it.tables)} tables answers within 5 s`,
      `${fixed(it.firstAnswerMs / SECOND, 1)} s, then ${fixed(it.unanswered)} late`,
      it.firstAnswerMs <= 5 * SECOND && it.unanswered === 0 && it.acknowledgementMs.count > 0,
    ),
    target(
      `… with at most ${FLOOD} requests a second, none refused`,
      `peak ${fixed(it.peakRequestsPerSecond)}, ${fixed(it.refused)} refused; ${fixed(it.tablesShownAgain)} tables redrawn in ${it.watchedSeconds} s`,
      it.peakRequestsPerSecond <= FLOOD && it.refused === 0 && it.tablesShownAgain > 0,
    ),
  ];
}

function heapTarget({ games, playedOut, before, after }: HeapFigures): Target {
  return target(
    `Heap back within ${HEAP_SLACK / MB} MB after ${fixed(games)} games`,
    `${fixed(before.heap / MB, 1)} → ${fixed(after.heap / MB, 1)} MB; its code ${fixed(before.code / MB, 1)} → ${fixed(after.code / MB, 1)}; ${fixed(playedOut)} played out`,
    after.heap - before.heap <= HEAP_SLACK && playedOut > 0,
  );
}
