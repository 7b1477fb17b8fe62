// Lets seeded people press anything, and exits non-zero at the first fault that it finds.
import { Command } from 'commander';
import { Monkey } from '../test/support/monkey.js';
import { World } from '../test/support/world.js';
import { wholeNumber } from './arguments.js';

/** A fresh server for each batch: one that has been played in for ever is mostly dead buttons. */
const BATCH = 10_000;

const { interactions, seed } = new Command('npm run bench:monkey --')
  .option('--interactions <count>', 'how many', wholeNumber(1), 100_000)
  .option('--seed <number>', 'of the first batch', wholeNumber(0), 1)
  .parse()
  .opts<{ interactions: number; seed: number }>();

const rows = [];
for (let batch = 0; batch * BATCH < interactions; batch++) {
  console.log(`Seed ${seed + batch}…`);
  const world = await World.start({ seed: seed + batch, cardFaces: batch % 2 === 1 });
  try {
    await new Monkey(world, seed + batch).rampage(Math.min(BATCH, interactions - batch * BATCH));
    const { answered, requests, unanswered, malformed } = world.discord.traffic;
    const games = world.store.sql.row<object>(
      `SELECT count(*) AS tables, count(state) AS started, count(*) FILTER (WHERE status = 'finished') AS finished
       FROM games`,
    );
    rows.push({ answered, unanswered: unanswered.length, requests, malformed: malformed.length, ...games });
  } finally {
    await world.close();
  }
}
console.table(rows);
console.log('No unanswered interaction, no malformed request, no logged error and no broken invariant.');
