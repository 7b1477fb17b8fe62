import type { APIButtonComponent } from 'discord-api-types/v10';
import {
  button,
  customId,
  divider,
  menu,
  panel,
  row,
  rows,
  text,
  type Message,
} from '../../../views/components.js';
import { shrinking, squeezing } from '../../../views/fit/forms.js';
import type { Reader } from '../../../views/game-views.js';
import { MAIN_MENU } from '../../../views/main-menu.js';
import { openButton, opponentMenu } from '../../../views/open-button.js';
import { rulesId } from '../../help/index.js';
import type { OfferedWay, WayChoice } from '../ways.js';
import { GAME } from './menu.js';

/** The two buttons that open a table stand high, away from a second tap on the button that led here. */
export function gamePage(
  { game, ways, alone, withFriends }: WayChoice,
  added: readonly APIButtonComponent[],
  reader: Reader,
): Message {
  const { t } = reader;
  const { kind, views } = game;
  const line = ({ name, about, options }: OfferedWay): string => `-# **${name(t)}** · ${about(options, t)}`;
  // While the two buttons differ, any way is there to be chosen for both.
  const chosen = alone === withFriends ? alone : null;
  const choices = ways.map((way) => ({
    label: way.name(t),
    description: way.about(way.options, t),
    value: way.id,
    default: way === chosen,
  }));
  const others = ways.filter((way) => way !== alone);
  const page = (listed: number): Message =>
    panel(
      views.accent,
      text(`### ${views.name(t)} · ${alone.name(t)}`, alone.about(alone.options, t)),
      row(
        openButton(t('play.alone'), { game, options: alone.options, computers: ['easy'] }),
        openButton(t('play.with-friends'), { game, options: withFriends.options }),
        button(t('play.challenge'), customId('play-challenge', kind, chosen?.id ?? '')),
      ),
      !chosen && text(`-# ${t('play.usual-way', { way: withFriends.name(t) })}`),
      ...rows(added),
      ...(ways.length > 1
        ? [
            divider(),
            text(`**${t('play.other-ways')}**`, ...others.slice(0, listed).map(line)),
            row(menu(customId('play-way', kind), t('play.choose-way'), choices)),
          ]
        : []),
      row(button(t('page.back'), MAIN_MENU), button(t('table.rules'), rulesId(game, alone.options))),
    );
  // The menu describes them too.
  return shrinking(others.length, (cut) => squeezing(page(others.length - cut)));
}

/** `chosenId` is the way that its game's page had. */
export function challengePage(
  { game, withFriends }: WayChoice,
  { chosenId, mayBePrivate }: { readonly chosenId: string; readonly mayBePrivate: boolean },
  { t }: Reader,
): Message {
  const { kind, views } = game;
  const wish = { game, options: withFriends.options };
  return panel(
    views.accent,
    text(`### ${views.name(t)} · ${withFriends.name(t)}`, t('play.challenge.about')),
    row(opponentMenu(t('duel.new.pick'), wish)),
    mayBePrivate && row(opponentMenu(t('private.pick'), { thread: 'private', ...wish })),
    row(button(t('page.back'), customId(GAME, kind, chosenId))),
  );
}
