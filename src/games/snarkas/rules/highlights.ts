// The best that each seat's person did in a game.
import { at, sum } from '../../../lib/lists.js';
import type { PublicRecord } from '../../../tables/record.js';
import type { LogEntry, TurnAction } from '../../../tables/rules.js';
import { boxOf, gemsInBox, gemsOn, USUAL_BOX, type Box } from './box.js';
import { isZap } from './cards.js';
import { parsePlay } from './plays.js';
import { totalsOf } from './race.js';
import { beginRound, emptyTable, handsAreEmpty, makePlay, sideOf } from './round.js';
import type { SnarkasEntry, SnarkasOptions, SnarkasState } from './types.js';

export type Highlights = Record<
  'snarkases' | 'roundSnarkases' | 'haul' | 'squads' | 'roundGems' | 'comeback',
  number
>;

interface Turn {
  readonly action: TurnAction;
  readonly after: SnarkasState;
}

export function highlights(game: PublicRecord<SnarkasOptions>, log: readonly LogEntry[]): Highlights[] {
  const turns = [...turnsIn(game, log as readonly SnarkasEntry[])];
  return game.seats.map((_, seat) => {
    const best = highlightsOf(seat, turns, boxOf(game.options));
    const sides = game.ending?.standings.filter(({ seats }) => seats.some((it) => game.winners.includes(it)));
    const hasWon = game.status === 'finished' && game.winners.includes(seat) && sides?.length === 1;
    return hasWon ? best : { ...best, comeback: 0 };
  });
}

/** A round in which the computer played for them scores nothing here, and nor does a gap that it helped to close. */
function highlightsOf(seat: number, turns: readonly Turn[], box: Box): Highlights {
  // So that no box makes these easy, the gems on a richer one's cards count for as much in all as the usual ones.
  const discount = Math.max(0, 1 - gemsInBox(USUAL_BOX) / gemsInBox(box));
  const best = { snarkases: 0, roundSnarkases: 0, haul: 0, squads: 0, roundGems: 0, comeback: 0 };
  const offer = (name: keyof Highlights, value: number): void =>
    void (best[name] = Math.max(best[name], value));
  let round = { snarkases: 0, isOwn: true };
  for (const { action, after } of turns) {
    const side = sideOf(seat, after.hands.length);
    const { card, taken, snarkas } = at(after.plays, after.plays.length - 1);
    const isChosen = action.seat === seat && !action.forced;
    if (isChosen && action.by.startsWith('computer:')) {
      round.isOwn = false;
      best.comeback = 0;
    } else if (isChosen) {
      best.snarkases += Number(snarkas);
      offer('roundSnarkases', (round.snarkases += Number(snarkas)));
      if (!isZap(card)) offer('haul', taken.length);
    }
    const isScored = handsAreEmpty(after);
    const scores = totalsOf(after).map((total, index) => {
      const earlier = sum(after.rounds.map(({ scores }) => at(scores, index).onCards));
      return total - discount * (earlier + (isScored ? 0 : gemsOn(at(after.sides, index).collected, box)));
    });
    offer('comeback', Math.round(Math.max(...scores) - at(scores, side)));
    if (!isScored) continue;
    const { gems, onCards, asters, jolts } = at(at(after.rounds, after.rounds.length - 1).scores, side);
    if (round.isOwn) {
      offer('roundGems', Math.round(gems - discount * onCards));
      offer('squads', Math.sign(asters) + Math.sign(jolts));
    }
    round = { snarkases: 0, isOwn: true };
  }
  return best;
}

/** The plays were checked when they were made or imported, and checking is most of what a replay costs. */
function* turnsIn(
  { options, seats }: PublicRecord<SnarkasOptions>,
  log: readonly SnarkasEntry[],
): Generator<Turn> {
  try {
    let state = emptyTable(options, seats.length);
    for (const entry of log) {
      if (entry.type === 'round') state = beginRound(state, entry);
      if (entry.type !== 'play') continue;
      const play = parsePlay(entry.play, state.flop);
      if (!play) return;
      state = makePlay(state, play);
      yield { action: entry, after: state };
    }
  } catch {
    // The log is broken from here on.
  }
}
