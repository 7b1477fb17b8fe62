// The private page behind a lobby's Options button.
import type { APISelectMenuOption } from 'discord-api-types/v10';
import type { Language } from '../language/language.js';
import { LEVELS } from '../tables/level.js';
import { mayLead, seatLetters } from '../tables/lobby.js';
import { optionsInUse } from '../tables/options.js';
import type { IsOver } from '../tables/reach.js';
import { isPerson, type PublicRecord } from '../tables/record.js';
import { isSlow } from '../tables/slow/times.js';
import {
  ACCENT,
  button,
  customId,
  menu,
  panel,
  present,
  row,
  text,
  type Message,
  type Optional,
} from './components.js';
import { orElse } from './fit/forms.js';
import { paged, type Pager } from './fit/pages.js';
import type { ShownGame } from './game-views.js';
import { players } from './lobby.js';
import { plainSeatName } from './words.js';

interface Viewer {
  readonly userId: string;
  readonly isOver: IsOver;
  /** Only the bot can ping for a slow game. */
  readonly hasBot: boolean;
  readonly refusal?: Optional<string>;
  /** The index of an entry, or the name of an option. Any other word stands for the controls of the seats. */
  readonly at: number | string;
}

/** What one of its people may change. */
export function optionsPage(
  table: PublicRecord,
  { userId, isOver, hasBot, refusal, at }: Viewer,
  game: ShownGame,
  t: Language,
): Message {
  const { id, hostId, options, seats } = table;
  const isHost = hostId === userId;
  const leads = mayLead(table, userId, isOver);
  const inUse = optionsInUse(game.options, options).filter(
    ({ name }) => hasBot || isSlow(table) || name !== 'turn_hours',
  );
  const menus = inUse.map(({ name, choices, value, label }) => {
    const offered = choices.map((it) => ({ label: label(it, t), value: String(it), default: it === value }));
    return row(menu(customId('option', id, name), label(value, t), offered));
  });
  const changes = computerChanges(table, t);
  const buttons = present([
    isHost && button(t('guests.title'), customId('guests', id)),
    game.seating.teams?.(seats.length) && button(t('lobby.teams'), customId('teams', id)),
  ]);
  const seating = present([
    leads &&
      changes.length > 0 &&
      row(menu(customId('computer', id, seatLetters(table)), t('lobby.computers'), changes)),
    ...((leads && game.views.lobbyControls?.(table, t)) || []),
    // The lobby may be off the screen.
    game.seating.teams?.(seats.length) && text(players(table, game.seating, t)),
  ]);
  const entries = [...(isHost ? menus : []).map((it) => [it]), ...(seating.length > 0 ? [seating] : [])];
  const named = inUse.findIndex(({ name }) => name === at);
  const paging = {
    entries,
    at: typeof at === 'number' ? at : named < 0 ? entries.length : named,
    turnTo: (to: number) => customId('options', id, to),
  };
  const page = (shown: Readonly<typeof entries>, pager: Pager | null, hasRoom = false): Message =>
    panel(
      ACCENT.quiet,
      text(`### ${t('lobby.options')}`, !isHost && t('refusal.host-sets-options')),
      ...shown.flat(),
      pager,
      buttons.length > 0 && row(...buttons),
      refusal ? text(`⚠️ ${refusal}`) : isHost && hasRoom && text(`-# ${t('lobby.options.at-once')}`),
    );
  return orElse(page(entries, null, true), () => paged(paging, t, page));
}

function computerChanges({ seats }: PublicRecord, t: Language): APISelectMenuOption[] {
  return seats.flatMap((seat, index) => {
    if (isPerson(seat)) return [];
    const name = plainSeatName(t, seats, index);
    return [
      ...LEVELS.filter((level) => level !== seat.level).map((level) => ({
        label: t('lobby.set-level', { name, level: t(`level.${level}`) }),
        value: `${index} ${level}`,
      })),
      { label: t('lobby.remove', { name }), value: `${index} remove` },
    ];
  });
}
