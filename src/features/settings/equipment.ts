// The page of /settings on which a manager enters what the club plays a game with.
import type { App, Handler, Presses } from '../../discord/interactions/app.js';
import type { Interaction } from '../../discord/interactions/interaction.js';
import type { SettingsSection } from '../../discord/interactions/lines.js';
import type { Language } from '../../language/language.js';
import { at } from '../../lib/lists.js';
import { optionsFor, usualEquipment, type SettingsChange } from '../../store/clubs/settings.js';
import {
  ACCENT,
  button,
  customId,
  menu,
  note,
  panel,
  row,
  text,
  type Message,
} from '../../views/components.js';
import { confirmation } from '../../views/confirmation.js';
import { tightening } from '../../views/fit/forms.js';
import type { EquipmentViews, ShownGame } from '../../views/game-views.js';
import { forManagers } from './managers.js';

/** A game's equipment, as one club has it. */
interface Equipped {
  readonly game: ShownGame;
  readonly views: EquipmentViews;
  readonly options: object;
  readonly isUsual: boolean;
}

/** What it adds to its game's section. */
export function equipmentLines(
  game: ShownGame,
  settings: SettingsChange,
  t: Language,
): Pick<SettingsSection, 'summary' | 'buttons'> {
  const equipped = equipmentOf(game, settings);
  if (!equipped) return {};
  const { title, inUse } = equipped.views.words(t);
  return {
    summary: equipped.isUsual ? [] : [inUse],
    buttons: [button(title, customId('equipment', game.kind))],
  };
}

export const EQUIPMENT_PRESSES: Presses = {
  equipment: atEquipment((press, app, equipped) =>
    press.update(page(equipped, press.values[0], app.reader.t)),
  ),

  'equipment-set': atEquipment((press, app, { game, views, options }, [partId, name]) => {
    const field = views
      .parts(options, app.reader.t)
      .find(({ id }) => id === partId)
      ?.fields.find((it) => it.name === name);
    const value = field?.choices.find((it) => String(it) === press.values[0]);
    save(press, app, game, field && value !== undefined ? { [game.kind]: field.set(value) } : null, partId);
  }),

  'equipment-usual': atEquipment((press, app, { game, views }, [confirmed]) => {
    if (confirmed) return save(press, app, game, usualEquipment(game));
    const { t } = app.reader;
    const { question, restore } = views.words(t);
    const yes = button(restore, customId('equipment-usual', game.kind, 'yes'), 'danger');
    press.update(confirmation(question, yes, footnote(t), t, customId('equipment', game.kind)));
  }),
};

function equipmentOf(game: ShownGame, settings: SettingsChange): Equipped | null {
  const { equipment, views } = game;
  if (!equipment || !views.equipment) return null;
  const options = optionsFor(game, settings);
  return { game, views: views.equipment, options, isUsual: options[equipment.option] === undefined };
}

/** A handler for presses whose first argument is the kind of a game that has equipment. */
function atEquipment(
  handler: (press: Interaction, app: App, equipped: Equipped, args: readonly string[]) => void,
): Handler {
  return forManagers((press, app, [kind, ...args]) => {
    const game = app.games.find((it) => it.kind === kind);
    const equipped = game && equipmentOf(game, app.store.settings.get(press.club.id));
    if (equipped) handler(press, app, equipped, args);
    else press.reply(note(app.reader.t('settings.notice.unknown')));
  });
}

/** Null stands for a choice that isn't known. */
function save(
  press: Interaction,
  app: App,
  game: ShownGame,
  change: SettingsChange | null,
  partId?: string,
): void {
  const { settings } = app.store;
  const { t } = app.reader;
  if (change) settings.change(press.club.id, change);
  const equipped = equipmentOf(game, settings.get(press.club.id)) as Equipped;
  press.update(page(equipped, partId, t, t(change ? 'settings.notice.saved' : 'settings.notice.unknown')));
}

/** A message grows upwards, so all that varies in height stands above the menus, and they stay under the thumb. */
function page(
  { game, views, options, isUsual }: Equipped,
  partId: string | undefined,
  t: Language,
  notice?: string,
): Message {
  const { title, restore } = views.words(t);
  const parts = views.parts(options, t);
  const part = parts.find(({ id }) => id === partId) ?? at(parts, 0);
  const partChoices = parts.map(({ id, label }) => ({ label, value: id, default: id === part.id }));
  const menus = part.fields.map(({ name, choices, value, label }) => {
    const offered = choices.map((it) => ({ label: label(it), value: String(it), default: it === value }));
    const id = customId('equipment-set', game.kind, part.id, name);
    return row(menu(id, label(value), offered, choices.length === 1));
  });
  return tightening((isTight) =>
    panel(
      ACCENT.quiet,
      text(!isTight && `### ${title}`, ...views.lines(options, t), notice ?? footnote(t)),
      row(menu(customId('equipment', game.kind), part.label, partChoices)),
      ...menus,
      row(
        button(t('page.back'), customId('settings', game.kind)),
        button(restore, customId('equipment-usual', game.kind), 'plain', isUsual),
      ),
    ),
  );
}

function footnote(t: Language): string {
  return `-# ${t('settings.for-new-games')}`;
}
