// Lets seeded people press anything, and exits non-zero at the first fault that it finds.
import { Command } from 'commander';
import { sum } from '../src/lib/lists.js';
import build from '../test/support/build.js';
import { DAILY_DEAL } from '../test/support/defaults.js';
import { Monkey } from '../test/support/monkey/monkey.js';
import { World } from '../test/support/world.js';
import { wholeNumber } from './arguments.js';
import { sampled, target, verdict } from './targets.js';

/** A fresh server for each batch: one that has been played in for ever is mostly dead buttons. */
const BATCH = 5000;
const HISTORY = 250;

const { interactions, seed } = new Command('npm run bench:monkey --')
  .option('--interactions <count>', 'how many', wholeNumber(1), 100_000)
  .option('--seed <number>', 'of the first batch', wholeNumber(0), 1)
  .parse()
  .opts<{ interactions: number; seed: number }>();

build();
const rows: Record<string, number>[] = [];
for (let batch = 0; batch * BATCH < interactions; batch++) {
  console.log(`Seed ${seed + batch}…`);
  const world = await World.start({ seed: seed + batch, cardFaces: batch % 2 === 1, dailyDeal: DAILY_DEAL });
  try {
    const monkey = new Monkey(world, seed + batch, HISTORY);
    await monkey.meetInEveryWay();
    await monkey.overlapEverything();
    await monkey.rampage(Math.min(BATCH, interactions - batch * BATCH));
    const { answered, requests, unanswered, malformed } = world.discord.traffic;
    const played = [...monkey.played.values()];
    const games = {
      started: played.length,
      finished: played.filter(({ status }) => status === 'finished').length,
    };
    console.table(monkey.overlaps.counts);
    const { pauses, watchedPresses, checkedMatches: matches, overlaps } = monkey;
    const checked = { pauses, watchedPresses, matches, missedOverlaps: overlaps.missing.length };
    rows.push({
      answered,
      unanswered: unanswered.length,
      requests,
      malformed: malformed.length,
      ...games,
      ...checked,
      missedMeetings: monkey.meetings.missing.length,
    });
  } finally {
    await world.close();
  }
}
console.table(rows);
const total = (column: string): number => sum(rows.map((row) => row[column] ?? NaN));
// A logged error or a broken invariant has thrown by now.
verdict([
  target(
    'No unanswered interaction',
    `${total('unanswered')}, beside ${total('answered')} answered`,
    total('unanswered') === 0,
  ),
  target('No malformed request', `${total('malformed')} of ${total('requests')}`, total('malformed') === 0),
  target(
    'Every overlap happened in every batch',
    `${total('missedOverlaps')} missed`,
    total('missedOverlaps') === 0,
  ),
  target(
    'People met in every way in every batch',
    `${total('missedMeetings')} missed`,
    total('missedMeetings') === 0,
  ),
  sampled('Pauses', total('pauses')),
  sampled('Matches held against their games', total('matches')),
  sampled('Games started', total('started')),
  sampled('Games finished', total('finished')),
]);
