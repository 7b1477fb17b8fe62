// A result for the channel. It has no card and no play, nor even the turn on which something happened.
import { dealsPlayed, type DealPlayed } from '../../games/snarkas/seeded-round/leads.js';
import type { Language } from '../../language/language.js';
import { button, customId, panel, row, text, type Message } from '../../views/components.js';
import { safeName, signed } from '../../views/words.js';
import { dailyScore } from './days.js';
import {
  accentOf,
  dailyHeading,
  parLine,
  playDailyButton,
  dailyRulesButton,
  standingLine,
  type Outcome,
} from './views.js';

/** An even deal fills half of its row. */
const HALF_ROW = 3;
const GEMS_PER_SQUARE = 5;

export function sharedResult(outcome: Outcome, name: string, t: Language): Message {
  const { table, game, origin } = outcome;
  return panel(
    accentOf(outcome),
    text(
      `-# ${dailyHeading(origin.id, t)}`,
      t('daily.shared', { name: safeName(t, name), score: signed(t, dailyScore(table)) }),
      ...dealsPlayed(game).map(emojiRow),
      `-# ${t('daily.shared.key')}`,
      parLine(outcome, t),
      standingLine(outcome, t),
    ),
    // They are all that somebody without the commands has.
    row(
      playDailyButton(t),
      dailyRulesButton(t),
      button(t('daily.board'), customId('daily-board', origin.id)),
    ),
  );
}

export function emojiRow({ gain, snarkases }: DealPlayed): string {
  const green = HALF_ROW + Math.sign(gain) * Math.min(HALF_ROW, Math.ceil(Math.abs(gain) / GEMS_PER_SQUARE));
  return '🟩'.repeat(green) + '⬜'.repeat(2 * HALF_ROW - green) + '⭐'.repeat(snarkases);
}
