// The questions before somebody leaves or stops a game.
import type { ConcedingLines } from '../../../discord/interactions/lines.js';
import type { Language } from '../../../language/language.js';
import { gameOf } from '../../../tables/game.js';
import { isPractice, isSolo, type PublicRecord } from '../../../tables/record.js';
import { button, customId, paragraph, type Message } from '../../../views/components.js';
import { confirmation } from '../../../views/confirmation.js';
import type { Reader } from '../../../views/game-views.js';
import { seatName } from '../../../views/words.js';

/** Null if that seat would lose nothing by it. `table` is the game as it would end; `which` names it, where that is needed. */
export function confirmConceding(
  deed: 'leave' | 'stop',
  table: PublicRecord,
  seat: number,
  { which, added }: { readonly which: readonly string[]; readonly added: readonly ConcedingLines[] },
  { t, games }: Reader,
): Message | null {
  if (table.verdict?.findings[seat]?.result !== 'lost') return null;
  const { decisive } = table.verdict;

  const mayReturn =
    deed === 'leave' && !decisive && !isSolo(table) && gameOf(games, table).views.hand !== undefined;
  const question = paragraph(
    t(deed === 'leave' ? 'concede.leave' : 'concede.stop'),
    ...which,
    deed === 'stop' && !decisive && t('concede.behind'),
    `- ${t(isPractice(table) ? 'concede.practice' : 'concede.loss')}`,
    ...added.flatMap((it) => it.costs ?? []).map((cost) => cost && `- ${cost}`),
  );
  const smallPrint = paragraph(
    t('concede.gems-kept'),
    mayReturn && t('concede.may-return'),
    ...added.map((it) => it.smallPrint),
  );
  return confirmation(question, yesButton(deed, table, t), smallPrint, t);
}

/** For a moderator who doesn't sit at it. `own` is a table of theirs in another channel. */
export function confirmStoppingOthers(
  table: PublicRecord,
  own: PublicRecord | undefined,
  { t, games }: Reader,
): Message {
  const names = t.and(table.seats.map((_, seat) => seatName(t, table.seats, seat)));
  const title = gameOf(games, table).views.title(table.options, t);
  const question = paragraph(
    t('stop.others', { title, names }),
    own && t('stop.own-elsewhere', { channel: `<#${own.channelId}>` }),
  );
  return confirmation(question, yesButton('stop', table, t), t('stop.others.effect'), t);
}

function yesButton(deed: 'leave' | 'stop', { id }: PublicRecord, t: Language): ReturnType<typeof button> {
  return deed === 'leave'
    ? button(t('concede.yes-leave'), customId('quit', id, 'yes'), 'danger')
    : button(t('concede.yes-stop'), customId('stop', id, 'yes'), 'danger');
}
