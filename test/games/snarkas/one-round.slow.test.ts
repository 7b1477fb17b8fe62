import { expect, test } from 'vitest';
import { snarkas } from '../../../src/games/snarkas/rules/game.js';
import { formatPlay, legalPlays } from '../../../src/games/snarkas/rules/plays.js';
import { handsAreEmpty, PLAYS_PER_ROUND } from '../../../src/games/snarkas/rules/round.js';
import { playInRound, playSingleRound } from '../../../src/games/snarkas/rules/single-round.js';
import type { SnarkasEntry, SnarkasState } from '../../../src/games/snarkas/rules/types.js';
import { seededRandom } from '../../../src/lib/random.js';
import { textOf } from '../../../src/local-discord/message-parts.js';
import type { TurnAction } from '../../../src/tables/rules.js';
import { checkStore } from '../../support/invariants.js';
import { openWorld } from '../../support/open-world.js';
import { SnarkasGame } from '../../support/snarkas.js';

/** A way to play the round that leaves two players level. */
function playsToATie(dealt: SnarkasState): TurnAction[] {
  for (const random = seededRandom(1); ;) {
    const actions: TurnAction[] = [];
    let state = dealt;
    while (!handsAreEmpty(state)) {
      const plays = legalPlays(snarkas.view(state, state.turn)).map(formatPlay);
      actions.push({ seat: state.turn, play: plays[random.int(plays.length)]!, by: '1', at: 0 });
      ({ state } = playInRound(state, actions.at(-1)!) as { state: SnarkasState });
    }
    if (!state.winners) return actions;
  }
}

test('one round is a game, a tie plays another, and no screen speaks of a goal', async () => {
  const world = await openWorld();
  const [ana, ben] = world.people('Ana', 'Ben');
  const said: string[] = [];
  world.discord.on('message', (message) => said.push(JSON.stringify(message.components)));
  const game = await SnarkasGame.start(world, [ana, ben], 'goal:0');
  expect(textOf(world.table())).toContain('Snarkas · one round');
  expect(textOf((await world.press(ana, 'Rules')).message)).toContain('**most gems** 💎 in one round');

  const script = playsToATie(game.state);
  await game.skip(
    ({ rounds }) => rounds.length > 0,
    () => script[game.state.turnNumber]!.play,
  );
  expect([game.record.status, game.state.turnNumber]).toEqual(['playing', PLAYS_PER_ROUND]);
  expect(said.join()).toContain('The lead is shared, so another round decides.');
  await game.skip();
  expect([game.record.status, game.state.rounds.length, game.record.winners.length]).toEqual([
    'finished',
    2,
    1,
  ]);
  expect(textOf((await world.press(ana, 'Replay')).message)).toContain('Snarkas · one round');
  expect(textOf((await world.press(ana, 'Review')).message)).toContain('Ana');
  expect(said.join()).not.toMatch(/\b(to|goal|of) (\*\*)?0\b/i);
  checkStore(world.store);
});

test('equal totals share a round that is played for itself, and its log replays', () => {
  const options = { goal: 0, must_capture: false, turn_seconds: 60 };
  const dealt = snarkas.start(options, 2, seededRandom(1));
  let { state } = dealt;
  const log = [...dealt.entries];
  for (const action of playsToATie(state)) {
    const step = playSingleRound(state, action) as { state: SnarkasState; entries: SnarkasEntry[] };
    ({ state } = step);
    log.push(...step.entries);
  }
  expect(state.winners).toEqual([0, 1]);
  expect(snarkas.replay(options, 2, log)).toEqual(state);
});
