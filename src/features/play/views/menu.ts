import type { APIButtonComponent } from 'discord-api-types/v10';
import type { Services } from '../../../discord/interactions/app.js';
import type { Writing } from '../../../discord/interactions/lines.js';
import type { Language } from '../../../language/language.js';
import {
  ACCENT,
  button,
  customId,
  divider,
  panel,
  rows,
  text,
  withRows,
  type Message,
} from '../../../views/components.js';
import { packedRows } from '../../../views/fit/height.js';
import { shrinking } from '../../../views/fit/forms.js';
import { MAIN_MENU, mainMenuButton } from '../../../views/main-menu.js';
import type { Glance } from '../../tables/index.js';

export type MenuWriting = Writing & Pick<Services, 'lines'>;

export const GAME = 'play-game';

/** What there is to play: the buttons that the welcome and /play share. */
export function offers(guildId: string, writing: MenuWriting): ReturnType<typeof rows> {
  const { t, games } = writing.reader;
  return rows([
    ...games.map(({ kind, views }) => button(views.name(t), customId(GAME, kind), 'primary')),
    ...writing.lines.flatMap((it) => it.play?.(guildId, writing) ?? []),
  ]);
}

export function menuView(guildId: string, { isAwaited, size, parts }: Glance, writing: MenuWriting): Message {
  const { t } = writing.reader;
  const pages = packedRows(writing.lines.flatMap((it) => it.pages?.(t) ?? []));
  const frame = (shown: number): Message =>
    panel(
      isAwaited ? ACCENT.turn : ACCENT.gold,
      ...parts(shown),
      size > 0 ? divider() : text(`### ${t('play.title')}`, t('play.about')),
      ...offers(guildId, writing),
    );
  return shrinking(size, (cut) => withRows(frame(size - cut), ...pages));
}

/**
 * Whatever is reached from the menu or the welcome leads back to the menu, however many pages on. Without the bot, so
 * does whatever any button leads to, since whoever pressed it may have no commands.
 */
export function wayBack(
  pressed: Message,
  answer: Message,
  t: Language,
  hasBot: boolean,
): APIButtonComponent | null {
  const isOwed = hasBot ? isOnTheWay(pressed) : pressed.components.length > 0;
  return isOwed && !isOnTheWay(answer) ? mainMenuButton(t) : null;
}

function isOnTheWay({ components }: Message): boolean {
  const json = JSON.stringify(components);
  return [MAIN_MENU, GAME].some((handler) => json.includes(`"custom_id":"${handler}`));
}
