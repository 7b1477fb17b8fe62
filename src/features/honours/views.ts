import {
  ComponentType,
  SelectMenuDefaultValueType as DefaultType,
  type APIRoleSelectComponent,
} from 'discord-api-types/v10';
import type { SettingsSection, Writing } from '../../discord/interactions/lines.js';
import type { Language } from '../../language/language.js';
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
} from '../../views/components.js';
import { paged } from '../../views/fit/pages.js';
import type { Reader } from '../../views/game-views.js';
import { channelMenu } from '../settings/index.js';
import { boardButton, boardRows, type Board } from '../standings/index.js';
import { GEM_TOTALS, gemRoles, MOST_GEM_ROLES, type Honour, type HonourSettings } from './rules.js';

export function honoursSection(
  { channelId, roles }: HonourSettings,
  warnings: readonly string[],
  { hasBot, reader: { t } }: Writing,
): SettingsSection {
  const summary = [
    channelId ? t('honours.announced-in', { channel: `<#${channelId}>` }) : t('honours.not-announced'),
    t('honours.role-count', { count: roles.length }),
  ];
  return {
    name: 'honours',
    title: t('honours.title'),
    opensWith: customId('honours'),
    warnings,
    summary: hasBot ? summary : [],
  };
}

const NOTICES_KEPT = 2;

/** The page's parts, in order. */
export const PARTS = { channel: 0, champion: 1, leader: 2, gems: 3 };

/** `notices` say how the last change went, and what a manager must mend. Every page has the first two. */
export function honoursView(
  settings: HonourSettings,
  notices: readonly string[],
  at: number,
  t: Language,
): Message {
  const { channelId } = settings;
  const forGems = gemRoles(settings);
  const totals = forGems.length < MOST_GEM_ROLES ? GEM_TOTALS : forGems.map(({ gems }) => gems);
  const entries = [
    [row(channelMenu(customId('honours-channel'), t('honours.pick-channel'), present([channelId])))],
    [text(`-# ${t('honours.champion')}`), row(roleMenu('champion', settings, t))],
    [text(`-# ${t('honours.leader')}`), row(roleMenu('leader', settings, t))],
    [
      text(`-# ${t('honours.gems', { most: MOST_GEM_ROLES })}`),
      row(
        menu(
          customId('honours-gems'),
          t('honours.pick-total'),
          totals.map((gems) => ({ label: t('honours.total', { gems }), value: String(gems) })),
        ),
      ),
    ],
    ...forGems.map(({ gems, roleId }) => [
      text(`-# ${t('honours.gem-role', { gems, role: `<@&${roleId}>` })}`),
    ]),
    ...notices.slice(NOTICES_KEPT).map((it) => [text(it)]),
  ];
  return paged({ entries, at, turnTo: (to) => customId('honours', to) }, t, (shown, pager) =>
    panel(
      ACCENT.quiet,
      text(`### ${t('settings.section', { title: t('honours.title') })}`),
      // Its menu explains itself well enough, if that keeps all on one page.
      pager && shown[0] === entries[0] && text(`-# ${t('honours.about-channel')}`),
      ...shown.flat(),
      text(...(notices.length > 0 ? notices.slice(0, NOTICES_KEPT) : [`-# ${t('honours.small-print')}`])),
      pager,
      row(
        button(t('page.back'), customId('settings')),
        channelId && button(t('honours.stop-announcing'), customId('honours-channel', 'off')),
      ),
    ),
  );
}

export function gemRoleView(settings: HonourSettings, gems: number, t: Language): Message {
  return panel(
    ACCENT.quiet,
    text(`### ${t('settings.section', { title: t('honours.title') })}`, t('honours.about-total', { gems })),
    row(roleMenu(gems, settings, t)),
    row(
      button(t('page.back'), customId('honours', PARTS.gems)),
      settings.roles.some(({ honour }) => honour === gems) &&
        button(t('honours.no-role'), customId('honours-role', gems, 'none')),
    ),
  );
}

function roleMenu(honour: Honour, { roles }: HonourSettings, t: Language): APIRoleSelectComponent {
  return {
    type: ComponentType.RoleSelect,
    custom_id: customId('honours-role', honour),
    placeholder: t('honours.pick-role'),
    min_values: 0,
    default_values: roles
      .filter((it) => it.honour === honour)
      .map(({ roleId }) => ({ id: roleId, type: DefaultType.Role })),
  };
}

/** The top of a week or a season that has ended, for the channel of announcements. */
export function announcedBoardView(board: Board, reader: Reader): Message {
  const { t } = reader;
  const { choice, season } = board;
  const title =
    choice.period === 'last-week' ? t('honours.week') : t('honours.season', { number: season.number - 1 });
  return panel(
    ACCENT.gold,
    text(`## ${title}`),
    boardRows(board, null, reader),
    row(boardButton(t('board.my-place'), choice)),
  );
}
