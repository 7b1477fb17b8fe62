// What a lobby says of who may join and how long it waits, and where its host chooses that.
import {
  ComponentType,
  SelectMenuDefaultValueType,
  type APIUserSelectComponent,
} from 'discord-api-types/v10';
import type { Language } from '../language/language.js';
import { isAnonymous } from '../tables/anonymous.js';
import { MOST_GUESTS } from '../tables/guests.js';
import { isPerson, type PublicRecord } from '../tables/record.js';
import { startsByItself } from '../tables/slow/times.js';
import {
  ACCENT,
  button,
  customId,
  menu,
  panel,
  row,
  text,
  type Message,
  type Optional,
} from './components.js';
import { nameAt, plainSeatName, relativeTime } from './words.js';

export function slowLine({ wait }: PublicRecord, t: Language): Optional<string> {
  return wait && `-# ${t('slow.needs-posting')}`;
}

export function guestLines(table: PublicRecord, t: Language): Optional<string>[] {
  const { guests, wait } = table;
  const list = (ids: readonly string[]): string => t.and(ids.map((id) => nameAt(t, table, id)));
  const { invited = [], removed = [] } = guests ?? {};
  return [
    invited.length > 0 && `-# 🔒 ${t('guests.locked', { members: list(invited) })}`,
    removed.length > 0 && `-# ${t('guests.removed', { members: list(removed) })}`,
    wait &&
      `-# ${t(startsByItself(table) ? 'slow.lobby-starts' : 'slow.lobby-ends', { when: relativeTime(wait.deadline) })}`,
  ];
}

/** The host's private page. Discord keeps what was picked in a menu of members until its id changes, so each has a new `stamp`. */
export function guestPage(table: PublicRecord, stamp: string, t: Language): Message {
  const { id, seats, hostId, guests } = table;
  const invited = guests?.invited ?? [];
  const others = seats.flatMap((seat, index) =>
    isPerson(seat) && seat.userId !== hostId
      ? { label: t('lobby.remove', { name: plainSeatName(t, seats, index) }), value: seat.userId }
      : [],
  );
  const members: APIUserSelectComponent = {
    type: ComponentType.UserSelect,
    custom_id: customId('invite', id, stamp),
    placeholder: t('guests.pick'),
    min_values: 0,
    max_values: MOST_GUESTS,
    default_values: invited
      .filter((it) => !isAnonymous(it))
      .map((it) => ({ id: it, type: SelectMenuDefaultValueType.User })),
  };
  return panel(
    ACCENT.quiet,
    text(`### ${t('guests.title')}`, t(invited.length > 0 ? 'guests.is-locked' : 'guests.is-open')),
    row(members),
    others.length > 0 && row(menu(customId('unseat', id), t('guests.remove'), others)),
    row(
      button(t('page.back'), customId('options', id)),
      invited.length > 0 && button(t('guests.unlock'), customId('invite', id, 'all')),
    ),
    text(`-# ${t('guests.small-print')}`),
  );
}
