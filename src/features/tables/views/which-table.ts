// For a command that could mean more than one of its caller's tables.
import { ComponentType, type APIButtonComponent, type APISectionComponent } from 'discord-api-types/v10';
import type { PutDownRound } from '../../../discord/interactions/lines.js';
import type { Language } from '../../../language/language.js';
import { at } from '../../../lib/lists.js';
import { gameOf } from '../../../tables/game.js';
import { seatOf, type PublicRecord } from '../../../tables/record.js';
import { ACCENT, button, customId, dotted, panel, text, type Message } from '../../../views/components.js';
import type { Reader } from '../../../views/game-views.js';
import { myHandButton, slowTag } from '../../../views/turns.js';
import { seatName } from '../../../views/words.js';
import { roundEntry } from './my-games.js';

export type Deed = 'hand' | 'leave' | 'stop';

export interface Candidate {
  readonly record: PublicRecord;
  readonly isAwaited: boolean;
}

/** Each takes three of a message's 40 components. */
const MOST_LISTED = 11;

export function whichTable(
  deed: Deed,
  tables: readonly Candidate[],
  userId: string,
  reader: Reader,
): Message {
  const { t, games } = reader;
  const entries = tables.slice(0, MOST_LISTED).map((it) => tableEntry(deed, it, userId, reader));
  const game = gameOf(games, at(tables, 0).record).views.name(t);
  return panel(ACCENT.quiet, text(t('table.which', { game })), ...entries);
}

/** For a `hand` command that could mean a private round. `elsewhere` points to a table in another channel. */
export function whichHand(
  tables: readonly Candidate[],
  rounds: readonly PutDownRound[],
  elsewhere: Message | null,
  userId: string,
  reader: Reader,
): Message {
  const { t } = reader;
  const entries = [
    ...tables.map((it) => tableEntry('hand', it, userId, reader)),
    ...rounds.map((it) => roundEntry(it, t)),
  ].slice(0, MOST_LISTED - (elsewhere ? 2 : 0));
  const { components } = panel(ACCENT.quiet, text(t('table.which-hand')), ...entries);
  return { components: [...components, ...(elsewhere?.components ?? [])] };
}

function tableEntry(deed: Deed, table: Candidate, userId: string, reader: Reader): APISectionComponent {
  const { t } = reader;
  return {
    type: ComponentType.Section,
    components: [text(...tableLines(table.record, userId, reader, t(`games.state.${stateOf(table)}`)))],
    accessory: buttonFor(deed, table.record.id, t),
  };
}

/** What tells a table from a person's others. */
export function tableLines(
  record: PublicRecord,
  userId: string,
  { t, games }: Reader,
  state?: string,
): string[] {
  const { seats, options } = record;
  const names = seats.flatMap((_, seat) =>
    seat === seatOf(record, userId) ? [] : seatName(t, seats, seat, 14),
  );
  const title = `**${gameOf(games, record).views.title(options, t)}**`;
  return [
    title,
    `-# ${dotted(names.length > 0 && t('games.with', { names: t.and(names) }), slowTag(record, t), state)}`,
  ];
}

function stateOf({ record, isAwaited }: Candidate): 'lobby' | 'put-away' | 'your-turn' | 'playing' {
  if (record.status === 'lobby') return 'lobby';
  if (record.shelvedAt !== null) return 'put-away';
  return isAwaited ? 'your-turn' : 'playing';
}

function buttonFor(deed: Deed, id: string, t: Language): APIButtonComponent {
  if (deed === 'hand') return myHandButton(id, t);
  return deed === 'leave'
    ? button(t('lobby.leave'), customId('quit', id), 'danger')
    : button(t('table.stop'), customId('stop', id), 'danger');
}
