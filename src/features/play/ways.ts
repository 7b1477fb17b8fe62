// A game's ways to play, as one club has them.
import { at } from '../../lib/lists.js';
import { defaultsOf, optionsIn } from '../../tables/options.js';
import { isSlow } from '../../tables/slow/times.js';
import type { ShownGame, Way } from '../../views/game-views.js';

type Options = Readonly<Record<string, unknown>>;

export interface OfferedWay extends Pick<Way, 'id' | 'name' | 'about'> {
  readonly options: Options;
}

export interface WayChoice {
  readonly game: ShownGame;
  readonly ways: readonly OfferedWay[];
  /** Against the computer. */
  readonly alone: OfferedWay;
  readonly withFriends: OfferedWay;
}

/**
 * Until a member chooses, both buttons play the game's first way. But where that would undo what a club has set,
 * friends play as it has set. Only the bot can ping for a slow game.
 */
export function wayChoice(game: ShownGame, usual: Options, chosenId: string, hasBot: boolean): WayChoice {
  const ways = game.views.ways
    .map((way) => ({ ...way, options: { ...usual, ...way.options(usual) } }))
    .filter((way) => hasBot || !isSlow(way));
  const chosen = ways.find(({ id }) => id === chosenId);
  if (chosen) return { game, ways, alone: chosen, withFriends: chosen };

  const changedBy = (options: Options): string[] =>
    optionsIn(game.options).flatMap(([name]) => (options[name] === usual[name] ? [] : name));
  const first = at(ways, 0);
  const setByClub = changedBy(defaultsOf<object>(game.options) as Options);
  const undoesClub = changedBy(first.options).some((name) => setByClub.includes(name));
  const clubs = undoesClub && ways.find(({ options }) => changedBy(options).length === 0);
  return { game, ways, alone: first, withFriends: clubs || first };
}
