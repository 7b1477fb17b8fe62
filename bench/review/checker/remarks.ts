// Tests what is said of one play by itself: in a hint, in praise, and of bad luck.
import type { Merit } from '../../../src/games/snarkas/computer/advice/merits.js';
import type { Hint } from '../../../src/games/snarkas/computer/advice/hint.js';
import { formatPlay, isSnarkas } from '../../../src/games/snarkas/rules/plays.js';
import { makePlay } from '../../../src/games/snarkas/rules/round.js';
import type { Play, SnarkasState } from '../../../src/games/snarkas/rules/types.js';
import { at, sum } from '../../../src/lib/lists.js';
import { copies, gemsAmong, playsOf, sideInTurn, threat } from './counting.js';
import { checkReason, faultsOf, isSame } from './reasons.js';

export function checkHint(state: SnarkasState, hint: Hint): string[] {
  const { reason, merits, warning } = hint;
  const { chance } = threat(state, hint);
  const isLowest = playsOf(state).every((other) => threat(state, other).chance > chance - 1e-9);
  return [
    ...(reason ? checkReason(state, reason).faults : []),
    ...checkMerits(state, hint, merits),
    ...faultsOf(
      [!reason || formatPlay(reason.better) === formatPlay(hint), 'the reason is for another play'],
      [isSame(warning?.chance ?? 0, chance), `the warning should be of ${chance}`],
      [!warning?.lowest || isLowest, 'another play risks less'],
    ),
  ];
}

export function checkMerits(state: SnarkasState, play: Play, merits: readonly Merit[]): string[] {
  return merits
    .filter((merit) => !holds(state, play, merit))
    .map((merit) => `${JSON.stringify(merit)} is false`);
}

/** `reply` is what the next player did. */
export function checkBadLuck(state: SnarkasState, play: Play, reply: Play, chance: number): string[] {
  return faultsOf(
    [isSnarkas(reply, makePlay(state, play).flop), 'no SNARKAS followed'],
    [isSame(chance, threat(state, play).chance) && chance < 0.5, 'the chance was another'],
  );
}

function holds(state: SnarkasState, play: Play, merit: Merit): boolean {
  const plays = playsOf(state);
  const won = play.taken.length > 0 ? [play.card, ...play.taken] : [];
  const piles = state.sides.map(({ collected }) => collected);
  const own = at(piles, sideInTurn(state));
  const rivals = piles.filter((_, side) => side !== sideInTurn(state));
  const next = makePlay(state, play);
  const ended = next.rounds[state.rounds.length];
  switch (merit.type) {
    case 'only-play':
      return plays.length === 1;
    case 'snarkas':
      return isSnarkas(play, state.flop);
    case 'nothing-to-collect':
      return plays.every(({ taken }) => taken.length === 0);
    case 'gems':
      return merit.gems > 0 && merit.gems === gemsAmong(state, won);
    case 'squad': {
      const count = copies([...own, ...won], merit.robot);
      const isOpen = !rivals.flat().includes(merit.robot) && (count === 4 || !ended);
      return won.includes(merit.robot) && count === merit.count && isOpen;
    }
    case 'breaks-squad': {
      const holders = piles.filter((pile) => pile.includes(merit.robot));
      return won.includes(merit.robot) && holders.length === 1 && holders[0] !== own;
    }
    case 'leftovers':
      return (
        ended?.leftovers.seat === state.turn && won.length > 0 && ended.leftovers.cards.length === merit.cards
      );
    case 'safe':
      return threat(state, play).chance === 0 && plays.some((other) => threat(state, other).chance > 0);
    case 'empties-flop':
      return !ended && next.flop.length === 0;
    case 'cards': {
      const most = Math.max(...rivals.map((pile) => pile.length));
      const free = 52 - sum(piles.map((pile) => pile.length));
      const isOpen = own.length + free > most && most + free >= own.length;
      return isOpen && merit.count === won.length && merit.lead === own.length + won.length - most;
    }
    case 'keeps-gems':
      return (
        gemsAmong(state, [play.card]) === 0 &&
        merit.gems > 0 &&
        merit.gems === gemsAmong(state, at(state.hands, state.turn))
      );
    default:
      return false;
  }
}
