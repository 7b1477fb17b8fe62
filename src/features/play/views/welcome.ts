import type { SettingsSection } from '../../../discord/interactions/lines.js';
import type { Language } from '../../../language/language.js';
import {
  ACCENT,
  button,
  customId,
  image,
  panel,
  rows,
  text,
  type Notice,
} from '../../../views/components.js';
import { WELCOME_DRAWING } from '../art/drawing.js';
import { offers, type MenuWriting } from './menu.js';

export function welcome(guildId: string, writing: MenuWriting, mayAttach: boolean): Notice {
  const { t, games } = writing.reader;
  const names = t.and(games.map(({ views }) => views.name(t)));
  return {
    drawing: mayAttach ? WELCOME_DRAWING : null,
    message: (picture) =>
      panel(
        ACCENT.gold,
        text(`**${t('welcome.hello', { games: names })}**`, t('welcome.how')),
        picture && image(picture, t('welcome.picture')),
        ...offers(guildId, writing),
        ...rows(writing.lines.flatMap((it) => it.welcome?.(writing) ?? [])),
      ),
  };
}

export function welcomeSection(t: Language): SettingsSection {
  return {
    name: 'welcome',
    title: t('welcome.title'),

    introduction: t('welcome.about'),
    buttons: [button(t('welcome.post'), customId('welcome-post'), 'primary')],
  };
}
