import { ComponentType, type APIComponentInContainer, type APISectionComponent } from 'discord-api-types/v10';
import type { WaitingEntry } from '../../../discord/interactions/lines.js';
import type { Language } from '../../../language/language.js';
import { gameOf } from '../../../tables/game.js';
import { isPerson, isSeated, type PublicRecord } from '../../../tables/record.js';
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
import type { Reader } from '../../../views/game-views.js';

import { myHandButton } from '../../../views/turns.js';
import { nameAt, relativeTime, seatName, startCommands } from '../../../views/words.js';

/** Each takes three of a message's 40 components, and two or three lines of a phone. */
const PER_PAGE = 6;

/** In the order in which they are listed. */
export const GROUPS = ['awaiting', 'own', 'joinable'] as const;

export interface ListedTable {
  readonly group: (typeof GROUPS)[number];
  readonly record: PublicRecord;
  readonly deadline: number | null;
  link(): string;
}

/** Where the list is read, and by whom. */
interface Asker {
  readonly userId: string;
  readonly channelId: string;
}

export function myGames(
  tables: readonly (ListedTable | WaitingEntry)[],
  wanted: number,
  asker: Asker,
  reader: Reader,
): Message {
  const { t, games } = reader;
  const pages = Math.ceil(tables.length / PER_PAGE);
  const page = Math.max(0, Math.min(wanted, pages - 1));
  const shown = tables.slice(page * PER_PAGE, (page + 1) * PER_PAGE);
  const parts = GROUPS.flatMap((group): APIComponentInContainer[] => {
    const listed = shown.filter((it) => it.group === group);
    return listed.length > 0
      ? [
          text(`### ${t(`games.${group}`)}`),
          ...listed.map((it) => ('record' in it ? entry(it, asker, reader) : featureEntry(it, t))),
        ]
      : [];
  });
  const hasOwn = tables.some(({ group }) => group !== 'joinable');
  const turnTo = (label: string, to: number): ReturnType<typeof button> =>
    button(label, customId('games', to), 'plain', to < 0 || to >= pages);
  return panel(
    tables[0]?.group === 'awaiting' ? ACCENT.turn : ACCENT.quiet,
    !hasOwn && text(t('games.none', { starts: startCommands(t, games) })),
    ...parts,
    pages > 1 && row(turnTo(t('page.previous'), page - 1), turnTo(t('page.next'), page + 1)),
  );
}

function entry(listed: ListedTable, { userId, channelId }: Asker, { t, games }: Reader): APISectionComponent {
  const { record, deadline, group } = listed;
  const { views, seating } = gameOf(games, record);
  const hasHandHere =
    views.hand && record.status === 'playing' && record.channelId === channelId && isSeated(record, userId);
  return {
    type: ComponentType.Section,
    components: [
      text(
        `**${views.name(t)}** · <#${record.channelId}>`,
        group === 'joinable'
          ? t('lobby.taken', { taken: record.seats.length, max: seating.max })
          : company(record, userId, t),
        `-# ${dotted(t(`games.state.${stateOf(listed)}`), deadline !== null && t('turns.ends', { when: relativeTime(deadline) }))}`,
      ),
    ],
    accessory: hasHandHere ? myHandButton(record.id, t) : linkButton(t('games.go'), listed.link()),
  };
}

function featureEntry({ text: words, deadline, link }: WaitingEntry, t: Language): APISectionComponent {
  return {
    type: ComponentType.Section,
    components: [text(words, deadline !== null && `-# ${t('turns.ends', { when: relativeTime(deadline) })}`)],
    accessory: linkButton(t('games.go'), link),
  };
}

function company(record: PublicRecord, userId: string, t: Language): string | false {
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
