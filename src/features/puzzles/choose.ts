// Which puzzle a member gets. It follows from what is stored, so asking again gives the same one.
import type { App } from '../../discord/interactions/app.js';
import type { Interaction } from '../../discord/interactions/interaction.js';
import { at, range } from '../../lib/lists.js';
import type { Random } from '../../lib/random.js';
import { isSanctioned } from '../../store/sanctions.js';
import { endedGame } from '../replay/index.js';
import { parsePuzzle } from './analysis/notation.js';
import { playOut, legalPlaysAt, stateAt, type HouseRules, type Puzzle } from './analysis/puzzle.js';
import { LESSONS, type Theme } from './analysis/themes.js';
import { MISSED_WINS, type MissedWin } from './lists.js';
import { begunIn, firstTryAt, levelOf, triedIn, type Progress } from './progress.js';
import { allShipped, shippedPuzzle, type Shipped } from './shipped.js';

/** A puzzle, and where it is from. Its `key` names it in buttons. */
export type Chosen = { readonly key: string; readonly puzzle: Puzzle } & (
  { readonly shipped: Shipped } | { readonly missed: MissedWin; readonly playedAt: number }
);

export function chosenShipped(index: number): Chosen {
  return { key: String(index), puzzle: shippedPuzzle(index), shipped: at(allShipped(), index) };
}

/** Null if there is no such puzzle for whoever pressed. */
export function chosenByKey(press: Interaction, app: App, key: string): Chosen | null {
  if (/^\d+$/.test(key)) return Number(key) < allShipped().length ? chosenShipped(Number(key)) : null;
  const [gameId, turn] = key.split('-');
  const own = { guildId: press.club.id, userId: press.user.userId };
  const missed = MISSED_WINS.get(app.store, { gameId, turn: Number(turn) || 0, ...own });
  return missed && chosenMissed(press, app, missed);
}

/** The member's missed win that has been due for longest. */
export function dueMissedWin(press: Interaction, app: App): Chosen | null {
  const due = `guild_id = ? AND user_id = ? AND puzzle != '' AND due_at <= ? ORDER BY due_at, game_id, turn`;
  for (const missed of MISSED_WINS.where(app.store, due, press.club.id, press.user.userId, app.clock.now())) {
    const chosen = chosenMissed(press, app, missed);
    if (chosen) return chosen;
  }
  return null;
}

/** It shows no more than the game's replay would. A void holds it back for as long as that stands. */
function chosenMissed(press: Interaction, app: App, missed: MissedWin): Chosen | null {
  const { guildId, gameId, turn } = missed;
  if (isSanctioned(app.store, guildId, 'void', gameId)) return null;
  const game = endedGame(press, app, gameId);
  if ('components' in game) return null;
  const puzzle = soundPuzzle(missed.puzzle, game.options as HouseRules);
  return puzzle && { key: `${gameId}-${turn}`, puzzle, missed, playedAt: game.ending?.at ?? game.createdAt };
}

/** An import may have brought any text. */
function soundPuzzle(text: string, rules: HouseRules): Puzzle | null {
  try {
    const puzzle = parsePuzzle(text, rules);
    const isWhole = puzzle.steps.every((lines, step) => {
      const state = stateAt(puzzle, step);
      const answersAll = new Set(lines.map((line) => line[0])).size === legalPlaysAt(state).length;
      return answersAll && lines.every((line) => playOut(state, line).rounds.length > 0);
    });
    return isWhole && puzzle.steps.length > 0 ? puzzle : null;
  } catch {
    return null;
  }
}

export function nextLesson(progress: Progress): number | undefined {
  return range(LESSONS.length).find((index) => firstTryAt(progress, index));
}

/** A first try that isn't over; else a new one, as near to their level as is left; else any, for practice. */
export function nextAtLevel(progress: Progress, theme: Theme | undefined, random: Random): number {
  const [begun, isTried, level] = [begunIn(progress), triedIn(progress), levelOf(progress)];
  const suited = allShipped().filter((it) => it.index >= LESSONS.length && (!theme || it.theme === theme));
  const distance = (it: Shipped): number => (begun.has(it.index) ? -1 : Math.abs(it.level - level));
  const [nearest = at(suited, random.int(suited.length))] = suited
    .filter(({ index }) => begun.has(index) || !isTried(index))
    .sort((a, b) => distance(a) - distance(b));
  return nearest.index;
}
