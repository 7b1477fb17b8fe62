// Kills a real bot process in the middle of running games, again and again, and checks that nothing is lost.
import { Command, Option } from 'commander';
import { GAMES } from '../src/games/index.js';
import { SECOND } from '../src/lib/clock.js';
import { at, range, sum } from '../src/lib/lists.js';
import { seededRandom } from '../src/lib/random.js';
import build from '../test/support/build.js';
import { randomAim } from '../test/support/crashes/aims.js';
import { runSeries } from '../test/support/crashes/series.js';
import { runTournament } from '../test/support/crashes/tournament.js';
import { PLACE_KINDS, type PlaceKind } from '../test/support/places.js';
import { EXCUSES } from '../test/support/refusals.js';
import { addUp } from '../test/support/statistics.js';
import { wholeNumber } from './arguments.js';
import { fixed, markdown, sampled, target, verdict } from './targets.js';

const COUNT_NAMES: Record<string, string> = {
  plays: 'Snarkas plays shown and found again',
  flips: 'Snap flips shown and found again',
  races: 'races shown and found again',
  rounds: 'rounds finished',
  games: 'games ended',
  gems: 'gems announced, and found once in /gems',
  oldButtons: 'presses on old buttons',
  oldMenus: 'plays from old menus',
  freshTimers: 'turn timers that started afresh',
  missedTurns: 'turns that ran out, none early',
  pausedSnaps: 'Snap games that came back paused',
  handsAskedFor: 'hands that came back only with My hand',
  tournamentKills: 'further kills in tournaments of twelve, one for each game',
  repeatedNotices: 'scores or endings posted twice',
};

/** A run that checked none of one of these has not shown that they survive. */
const MUST_BE_CHECKED = ['plays', 'flips', 'gems', 'oldButtons', 'oldMenus'];

const { seed, kills, parallel, place, json } = new Command('npm run bench:crashes --')
  .option('--seed <number>', 'chooses the moments of the kills, and the plays', wholeNumber(0), 1)
  .option('--kills <number>', 'how often the bot is killed', wholeNumber(1), 200)
  .option('--parallel <number>', 'bots that share the kills, each with its own database', wholeNumber(1), 4)
  .addOption(
    new Option('--place <kind>', 'where the tables are; by default in each kind at once').choices(
      PLACE_KINDS,
    ),
  )
  .option('--json', 'print the figures as JSON')
  .parse()
  .opts<{ seed: number; kills: number; parallel: number; place?: PlaceKind; json?: true }>();

build();
const began = Date.now();
const random = seededRandom(seed);
const aims = range(kills).map(() => randomAim(random));
const places = place ? [place] : PLACE_KINDS;
let done = 0;
const results = await Promise.all(
  range(Math.min(parallel, kills)).map((series) =>
    runSeries({
      seed: random.int(2 ** 31),
      aims: aims.filter((_, kill) => kill % parallel === series),
      // So that every table comes to be in every kind of place.
      places: places.map((_, index) => at(places, (index + series) % places.length)),
      afterKill: showProgress,
    }),
  ),
);
const cups = places.includes('server') ? GAMES : [];
const tournaments = await Promise.allSettled(cups.map(({ kind }) => runTournament(kind, seed)));

const moments = addUp(results.flatMap((result) => result.kills.map((name) => [name, 1] as const)));
const tournamentKills = sum(tournaments.map((it) => (it.status === 'fulfilled' ? it.value : 0)));
const byPlace = Object.fromEntries(
  places.map((kind) => [
    kind,
    addUp([
      ...results.flatMap((result) => Object.entries(result.counts[kind] ?? {})),
      ['tournamentKills', kind === 'server' ? tournamentKills : 0],
    ]),
  ]),
);
const counts = addUp(Object.values(byPlace).flatMap((it) => Object.entries(it)));
const excused = addUp(results.flatMap((result) => Object.entries(result.excused)));
const violations = [
  ...results.flatMap((result) => result.violations),
  ...tournaments.flatMap((it) => (it.status === 'rejected' ? `In a tournament: ${String(it.reason)}` : [])),
];
const killed = results.flatMap((result) => result.kills).length;
const seconds = Math.round((Date.now() - began) / SECOND);

if (json)
  console.log(
    JSON.stringify({ seed, kills: killed, seconds, moments, counts, byPlace, excused, violations }, null, 2),
  );
else {
  console.log(`${killed} kills in ${seconds} s, seed ${seed}`);
  for (const [name, count] of Object.entries(moments).sort()) console.log(line(count, `during ${name}`));
  console.log(
    markdown(
      ['Checked', ...places],
      ...Object.entries(COUNT_NAMES).map(([name, words]) => [
        words,
        ...places.map((kind) => fixed(byPlace[kind]?.[name] ?? 0)),
      ]),
    ),
  );
  console.log('Refused where there is no bot, and excused');
  for (const [name, words] of Object.entries(EXCUSES)) console.log(line(excused[name] ?? 0, words));
  console.log(violations.join('\n'));
}
const neverHit = [...new Set(aims)].filter((aim) => !moments[aim]);
verdict(
  [
    target(
      `No violation, and without the bot no refused request, in ${kills} kills`,
      `${violations.length} in ${killed}`,
      violations.length === 0 && killed === kills,
    ),
    target(
      'Every moment that was aimed at was hit',
      neverHit.length > 0 ? `not ${neverHit.join(', ')}` : 'all',
      neverHit.length === 0,
    ),
    ...places.flatMap((kind) =>
      [...MUST_BE_CHECKED, ...(kind === 'server' ? ['tournamentKills'] : [])].map((name) =>
        sampled(`${kind}: ${COUNT_NAMES[name] ?? name}`, byPlace[kind]?.[name] ?? 0),
      ),
    ),
  ],
  { json },
);

/** On standard error, so that standard output is the result alone. */
function showProgress(_database: string, violations: readonly string[]): void {
  if (++done % 10 === 0) console.error(`${done} of ${kills} kills…`);
  for (const violation of violations) console.error(violation);
}

function line(count: number, words: string): string {
  return `${fixed(count).padStart(9)}  ${words}`;
}
