import type { APISelectMenuOption } from 'discord-api-types/v10';
import type { Language } from '../../language/language.js';
import { DAY, HOUR, MINUTE } from '../../lib/clock.js';
import { gameOf } from '../../tables/game.js';
import { ACCENT, customId, dotted, menu, panel, row, text, type Message } from '../../views/components.js';
import type { Offer, PastGame, Reader } from '../../views/game-views.js';
import { plainSeatName, teamName } from '../../views/words.js';

const OPTION_LENGTH = 100;
const UNITS = [
  ['day', DAY],
  ['hour', HOUR],
  ['minute', MINUTE],
] as const;

export function replayList(records: readonly PastGame[], now: number, reader: Reader): Message {
  const { t } = reader;
  const options = records.map((game) => gameOption(game, now, reader));
  return panel(
    ACCENT.quiet,
    text(t('replay.heading')),
    row(menu(customId('replay-pick'), t('replay.pick'), options)),
  );
}

export function gameOption(game: PastGame, now: number, { t, games }: Reader): APISelectMenuOption {
  const when = ago(now - (game.ending?.at ?? now), t);
  const mark = game.overruled && { emoji: { name: '🚫' } };
  if (game.hidden)
    return {
      value: game.id,
      label: t('replay.hidden'),
      description: dotted(game.overruled?.word, when),
      ...mark,
    };
  const names = (seats: readonly number[], width: number): string =>
    teamName(
      t,
      seats.map((seat) => plainSeatName(t, game.seats, seat, width)),
    );
  const sides = (game.ending?.standings ?? []).toSorted((a, b) => b.score - a.score);
  const count = game.winners.length;
  const winners = count > 2 ? t('count.players', { count }) : names(game.winners, 12);
  const { title, score = '' } = captionOf(game, { t, games });
  const outcome =
    count > 0
      ? t('replay.won-by', { winners, score: game.verdict?.why === 'cards' ? score : '' }).trim()
      : t('replay.no-result');
  // A name takes up to twice its width, and " vs " four more.
  const width = Math.min(16, Math.floor((OPTION_LENGTH / game.seats.length - 4) / 2));
  return {
    value: game.id,
    label: sides.map((side) => names(side.seats, width)).join(` ${t('replay.versus')} `) || title,
    description: dotted(title, game.overruled?.word ?? outcome, when),
    ...mark,
  };
}

export function captionOf(game: PastGame, { t, games }: Offer): { title: string; score?: string } {
  const caption = gameOf(games, game).views.caption(game, t);
  return { ...caption, title: game.occasion?.name ?? caption.title };
}

/** Menu options can't hold Discord's own timestamps. */
function ago(ms: number, t: Language): string {
  const [unit, length] = UNITS.find(([, size]) => ms >= size) ?? [];
  return unit && length ? t(`replay.ago.${unit}`, { count: Math.floor(ms / length) }) : t('replay.just-now');
}
