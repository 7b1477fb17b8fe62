// A tournament of twelve for each game, through discord.js with rate limits on, with every game played to its end.
import assert from 'node:assert/strict';
import { Argument, Command } from 'commander';
import { GAMES } from '../src/games/index.js';
import { MINUTE } from '../src/lib/clock.js';
import build from '../test/support/build.js';
import { checkStore } from '../test/support/invariants.js';
import { Cup } from '../test/support/tournament.js';
import { World } from '../test/support/world.js';
import { target, verdict } from './targets.js';

const PLAYERS = 12;
const ROUNDS = 4;

const { args: asked } = new Command('npm run bench:tournaments --')
  .addArgument(new Argument('[games...]', 'default: all').choices(GAMES.map(({ kind }) => kind)))
  .parse();

build();
const targets = [];
for (const { kind } of GAMES.filter((it) => asked.length === 0 || asked.includes(it.kind))) {
  const world = await World.start();
  try {
    world.store.settings.change(world.guild.id, { snap: { deck: 'short', minutes: 2 } });
    const began = world.clock.now();
    const cup = await Cup.start(world, PLAYERS, `game:${kind}`);
    await cup.play(() => cup.record.rounds.length === 2 && cup.called.some(({ gameId }) => gameId));
    const restartAt = world.clock.now() + MINUTE / 2;
    await cup.play(() => world.clock.now() >= restartAt);
    await world.restart(MINUTE);
    await cup.play();
    cup.checkEnded(ROUNDS);
    checkStore(world.store);
    assert.deepEqual([world.errors, world.discord.traffic.malformed], [[], []]);
    const results = cup.record.rounds.flatMap(({ matches }) => matches.map(({ result }) => result?.why));
    const played = results.filter((why) => why === 'played').length;
    const minutes = Math.round((world.clock.now() - began) / MINUTE);
    const due = (PLAYERS / 2) * ROUNDS;
    targets.push(
      target(
        `${kind}: all ${due} games are played out`,
        `${played}, in ${minutes} simulated minutes`,
        played === due,
      ),
    );
  } finally {
    await world.close();
  }
}
verdict(targets);
