import {
  ComponentType,
  type APIButtonComponent,
  type APIComponentInContainer,
  type APISectionComponent,
} from 'discord-api-types/v10';
import type { PutDownRound, WaitingEntry } from '../../../discord/interactions/lines.js';
import type { Language } from '../../../language/language.js';
import { isConversation } from '../../../lib/club-ids.js';
import { gameOf } from '../../../tables/game.js';
import { isPerson, type PublicRecord } from '../../../tables/record.js';
import {
  ACCENT,
  button,
  customId,
  dotted,
  linkButton,
  panel,
  row,
  text,
  type Message,
} from '../../../views/components.js';
import { paged } from '../../../views/fit/pages.js';
import type { Reader } from '../../../views/game-views.js';
import { newGameButton } from '../../../views/main-menu.js';
import { myHandButton } from '../../../views/turns.js';
import { nameAt, relativeTime, seatName } from '../../../views/words.js';

/** The most that is shown above the rest of another screen. */
const AT_A_GLANCE = 2;

/** In the order in which they are listed. */
export const GROUPS = ['awaiting', 'own', 'joinable'] as const;

export type Group = (typeof GROUPS)[number];

export interface ListedTable {
  readonly group: Group;
  readonly record: PublicRecord;
  readonly deadline: number | null;
  /** Without its channel. */
  readonly isBrief?: boolean;
  link(): string;
}

type ListedRound = Pick<PutDownRound, 'text' | 'opensWith'> & Pick<WaitingEntry, 'group' | 'deadline'>;

export type Entry = ListedTable | ListedRound | WaitingEntry;

/** Where the list is read, and by whom. */
interface Asker {
  readonly user: { readonly userId: string };
  readonly channelId: string;
}

export interface Glance {
  /** Whether something can't go on until they act. */
  readonly isAwaited: boolean;
  /** How many entries it shows at most. */
  readonly size: number;
  parts(shown: number): APIComponentInContainer[];
}

export function glanceAt(entries: readonly Entry[], asker: Asker, reader: Reader): Glance {
  const all = button(reader.t('games.all', { count: entries.length }), customId('games', 0));
  return {
    isAwaited: entries.some(({ group }) => group === 'awaiting'),
    size: Math.min(entries.length, AT_A_GLANCE),
    parts: (shown) => [
      // Without their deadlines and channels they are much shorter.
      ...grouped(
        entries.slice(0, shown).map((it) => ({ ...it, deadline: null, isBrief: true })),
        asker,
        reader,
      ),
      ...(entries.length > shown ? [row(all)] : []),
    ],
  };
}

export function myGames(entries: readonly Entry[], at: number, asker: Asker, reader: Reader): Message {
  const { t } = reader;
  const hasOwn = entries.some(({ group }) => group !== 'joinable');
  return paged({ entries, at, turnTo: (to) => customId('games', to) }, t, (shown, pager) =>
    panel(
      entries[0]?.group === 'awaiting' ? ACCENT.turn : ACCENT.quiet,
      !hasOwn && section({ text: t('games.none'), deadline: null }, newGameButton(t), t),
      ...grouped(shown, asker, reader),
      pager,
    ),
  );
}

/** Each group under its heading. */
function grouped(entries: readonly Entry[], asker: Asker, reader: Reader): APIComponentInContainer[] {
  const { t } = reader;
  return entries.flatMap((it, index) => [
    ...(it.group === entries[index - 1]?.group ? [] : [text(`### ${t(`games.${it.group}`)}`)]),
    'record' in it ? entry(it, asker, reader) : featureEntry(it, asker, t),
  ]);
}

function entry(
  listed: ListedTable,
  { user: { userId }, channelId }: Asker,
  reader: Reader,
): APISectionComponent {
  const { t, games } = reader;
  const { record, deadline, group } = listed;
  const { views, seating } = gameOf(games, record);
  const [state, who] =
    group === 'joinable'
      ? [null, t('lobby.taken', { taken: record.seats.length, max: seating.max })]
      : [t(`games.state.${stateOf(listed)}`), company(record, userId, t)];
  return {
    type: ComponentType.Section,
    components: [
      text(
        `**${views.name(t)}**`,
        !listed.isBrief && !isConversation(record.guildId) && `-# <#${record.channelId}>`,
        `-# ${dotted(state, who, deadline !== null && t('turns.ends', { when: relativeTime(deadline) }))}`,
      ),
    ],
    // A table takes presses only from its own channel.
    accessory:
      record.channelId === channelId ? nextStep(listed, reader) : linkButton(t('games.go'), listed.link()),
  };
}

function nextStep({ record, group }: ListedTable, { t, games }: Reader): APIButtonComponent {
  const { id, status } = record;
  if (group === 'joinable') return button(t('lobby.join'), customId('games-sit', id, 'join'), 'primary');
  if (status === 'lobby' && group === 'awaiting' && record.opponentId)
    return button(t('challenge.accept'), customId('games-sit', id, 'accept'), 'go');
  if (status === 'lobby') return button(t('games.show'), customId('games-table', id));
  return gameOf(games, record).views.backButton?.(id, t) ?? myHandButton(id, t);
}

function featureEntry(
  it: ListedRound | WaitingEntry,
  { channelId }: Asker,
  t: Language,
): APISectionComponent {
  if ('opensWith' in it) return roundEntry(it, t);
  if ('button' in it) return section(it, it.button, t);
  return section(it, it.act?.channelId === channelId ? it.act.button : linkButton(t('games.go'), it.link), t);
}

export function roundEntry(round: Omit<ListedRound, 'group'>, t: Language): APISectionComponent {
  return section(round, button(t('turns.my-hand'), round.opensWith, 'primary'), t);
}

function section(
  { text: words, deadline }: Pick<WaitingEntry, 'text' | 'deadline'>,
  accessory: APIButtonComponent,
  t: Language,
): APISectionComponent {
  return {
    type: ComponentType.Section,
    components: [text(words, deadline !== null && `-# ${t('turns.ends', { when: relativeTime(deadline) })}`)],
    accessory,
  };
}

export function company(record: PublicRecord, userId: string, t: Language): string | false {
  const { seats, opponentId } = record;
  const names = seats.flatMap((seat, index) =>
    isPerson(seat) && seat.userId === userId ? [] : seatName(t, seats, index, 14),
  );
  if (opponentId && opponentId !== userId) names.push(nameAt(t, record, opponentId));
  return names.length > 0 && t('games.with', { names: t.and(names) });
}

function stateOf({
  group,
  record,
}: ListedTable): 'challenged' | 'your-turn' | 'challenging' | 'lobby' | 'put-away' | 'playing' {
  if (group === 'awaiting') return record.opponentId ? 'challenged' : 'your-turn';
  if (record.status === 'lobby') return record.opponentId ? 'challenging' : 'lobby';
  return record.shelvedAt === null ? 'playing' : 'put-away';
}
