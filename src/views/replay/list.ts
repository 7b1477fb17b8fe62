import type { APISelectMenuOption } from 'discord.js';
import { DAY, HOUR, MINUTE } from '../../clock.js';
import type { PublicRecord } from '../../tables/record.js';
import { ACCENT, customId, menu, note, panel, row, text, type Message } from '../components.js';
import { VARIANT_NAMES } from '../snap/words.js';
import { plainSeatName } from '../words.js';

const OPTION_LENGTH = 100;
const UNITS = [
  ['day', DAY],
  ['hour', HOUR],
  ['minute', MINUTE],
] as const;
const timeWords = new Intl.RelativeTimeFormat('en');

export const NO_REPLAY = {
  unknown: note("That game isn't one of this server's. `/replay` lists those that are."),
  open: note('That game is still in progress. Its replay opens when it ends.'),
  unplayed: note('That game has no replay: it ended before it began, or its record is incomplete.'),
} as const;

export function replayList(games: readonly PublicRecord[], now: number): Message {
  if (games.length === 0)
    return note('No game has been finished in this server yet. Try `/snarkas start` or `/snap start`.');
  const options = games.map((game) => optionOf(game, now));
  return panel(
    ACCENT.quiet,
    text(
      '## Replays',
      'Step through a game of Snarkas with all hands open, or look at the races of a game of Snap.',
    ),
    row(menu(customId('replay-pick'), 'Pick a recent game', options)),
  );
}

function optionOf(game: PublicRecord, now: number): APISelectMenuOption {
  const sides = (game.ending?.standings ?? []).toSorted((a, b) => b.score - a.score);
  const winners = game.winners.length > 2 ? `${game.winners.length} players` : names(game, game.winners, 12);
  const score = game.kind === 'snarkas' ? ` ${sides.map((side) => side.score).join('–')}` : '';
  const title = game.kind === 'snap' ? VARIANT_NAMES[game.options.variant] : 'Snarkas';
  // A name takes up to twice its width, and " vs " four more.
  const width = Math.min(16, Math.floor((OPTION_LENGTH / game.seats.length - 4) / 2));
  return {
    value: game.id,
    label: sides.map((side) => names(game, side.seats, width)).join(' vs ') || title,
    description: `${title} · ${winners} won${score} · ${ago(now - (game.ending?.at ?? now))}`,
  };
}

function names(game: PublicRecord, seats: readonly number[], width: number): string {
  return seats.map((seat) => plainSeatName(game.seats, seat, width)).join(' & ');
}

/** Menu options can't hold Discord's own timestamps. */
function ago(ms: number): string {
  const [unit, length] = UNITS.find(([, size]) => ms >= size) ?? [];
  return unit && length ? timeWords.format(-Math.floor(ms / length), unit) : 'just now';
}
