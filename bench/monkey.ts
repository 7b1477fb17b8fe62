// Lets seeded people press anything, and exits non-zero at the first fault that it finds.
import { Command, Option } from 'commander';
import { at, sum } from '../src/lib/lists.js';
import build from '../test/support/build.js';
import { DAILY_DEAL } from '../test/support/defaults.js';
import { Monkey } from '../test/support/monkey/monkey.js';
import { PLACE_KINDS, type PlaceKind } from '../test/support/places.js';
import { EXCUSES } from '../test/support/refusals.js';
import { World } from '../test/support/world.js';
import { wholeNumber } from './arguments.js';
import { sampled, target, verdict, type Target } from './targets.js';

/** A fresh world for each batch: one that has been played in for ever is mostly dead buttons. */
const BATCH = 5000;
const HISTORY = 250;
const GAMES_BROUGHT_BACK = 3;

const { interactions, seed, place } = new Command('npm run bench:monkey --')
  .option('--interactions <count>', 'how many', wholeNumber(1), 100_000)
  .option('--seed <number>', 'of the first batch', wholeNumber(0), 1)
  .addOption(
    new Option('--place <kind>', 'where the people are at home; by default each in turn').choices(
      PLACE_KINDS,
    ),
  )
  .parse()
  .opts<{ interactions: number; seed: number; place?: PlaceKind }>();

build();
const homes = place ? [place] : PLACE_KINDS;
const batches = Math.max(homes.length, Math.ceil(interactions / BATCH));
const rows: { home: PlaceKind; figures: Record<string, number> }[] = [];
for (let batch = 0; batch < batches; batch++) {
  const home = at(homes, batch % homes.length);
  console.log(`Seed ${seed + batch}, in a ${home}…`);
  const world = await World.start({
    seed: seed + batch,
    cardFaces: (seed + batch) % 2 === 0,
    dailyDeal: DAILY_DEAL,
  });
  try {
    const monkey = new Monkey(world, seed + batch, HISTORY, home);
    await monkey.meetInEveryWay();
    // A server that adds the bot later has more ways.
    const missedMeetings = monkey.meetings.missing.length;
    await monkey.overlapEverything();
    await monkey.outliveTokens(GAMES_BROUGHT_BACK);
    await monkey.strayFromGames();
    await monkey.rampage(Math.ceil(interactions / batches));
    const { answered, requests, unanswered, malformed } = world.discord.traffic;
    const played = [...monkey.played.values()];
    const games = {
      started: played.length,
      finished: played.filter(({ status }) => status === 'finished').length,
    };
    console.table(monkey.overlaps.counts);
    const { pauses, watchedPresses, checkedMatches: matches, overlaps, refusals } = monkey;
    const checked = { pauses, watchedPresses, matches, missedOverlaps: overlaps.missing.length };
    const misfits = await monkey.screens.misfits();
    for (const line of misfits) console.log(line);
    const figures = {
      answered,
      unanswered: unanswered.length,
      requests,
      malformed: malformed.length,
      ...games,
      ...checked,
      missedMeetings,
      misfits: misfits.length,
      // Its clock stands still while the bot answers, so nothing excuses lateness.
      refused: refusals.faults.length + refusals.excused.late,
      deleted: refusals.excused.deleted,
      followUps: refusals.mostFollowUps,
      missedTurns: monkey.screens.missedTurns.size,
      broughtBack: monkey.silences.broughtBack,
    };
    rows.push({ home, figures });
  } finally {
    await world.close();
  }
}
console.table(rows.map(({ home, figures }) => ({ home, ...figures })));
// A logged error or a broken invariant has thrown by now.
verdict(homes.flatMap((home) => targetsIn(home).map((it) => ({ ...it, target: `${home}: ${it.target}` }))));

function targetsIn(home: PlaceKind): Target[] {
  const column = (name: string): number[] =>
    rows.filter((row) => row.home === home).map(({ figures }) => figures[name] ?? NaN);
  const total = (name: string): number => sum(column(name));
  const none = (what: string, name: string, rest: string): Target =>
    target(what, `${total(name)}${rest}`, total(name) === 0);
  const everywhere = [
    none('No unanswered interaction', 'unanswered', `, beside ${total('answered')} answered`),
    none('No malformed request', 'malformed', ` of ${total('requests')}`),
    none('Every overlap happened in every batch', 'missedOverlaps', ' missed'),
    none('People met in every way in every batch', 'missedMeetings', ' missed'),
    none('No screen too tall for a phone', 'misfits', ''),
    sampled('Pauses', total('pauses')),
    sampled('Presses that left a way back to the game', total('watchedPresses')),
    sampled('Games started', total('started')),
    sampled('Games finished', total('finished')),
  ];
  if (home === 'server')
    return [...everywhere, sampled('Matches held against their games', total('matches'))];
  return [
    ...everywhere,
    none('No refused request', 'refused', `; excused: ${total('deleted')} ${EXCUSES.deleted}`),
    // Discord would have refused a sixth.
    sampled('The most follow-ups for one interaction', Math.max(...column('followUps'))),
    sampled('Missed turns held against what was shown', total('missedTurns')),
    sampled('Games brought back after hours', total('broughtBack')),
  ];
}
