import type { SlashCommandSubcommandBuilder as Subcommand } from '@discordjs/builders';
import type { Command, Handler } from '../src/discord/interactions/app.js';
import { rulesCommand } from '../src/features/help/index.js';
import {
  handCommand,
  leaveCommand,
  startCommand,
  stopCommand,
  tableCommand,
} from '../src/features/tables/index.js';
import type { Language } from '../src/language/language.js';
import { LEVELS } from '../src/tables/level.js';
import { optionsIn, type Option } from '../src/tables/options.js';
import type { ShownGame } from '../src/views/game-views.js';
import { slashCommand } from './slash-command.js';

const SUBCOMMANDS = {
  start: startCommand,
  hand: handCommand,
  table: tableCommand,
  rules: rulesCommand,
  leave: leaveCommand,
  stop: stopCommand,
};

/** One that a feature adds to the command of one game. */
export interface ExtraSubcommand {
  readonly kind: string;
  readonly name: string;
  define(named: Subcommand, t: Language): Subcommand;
  readonly run: Handler;
}

/** The slash command that each game has, under its kind. */
export function gameCommand(game: ShownGame, allExtras: readonly ExtraSubcommand[]): Command {
  const { kind, views, seating } = game;
  const extras = allExtras.filter((it) => it.kind === kind);
  const names = ['start', views.hand ? 'hand' : 'table', 'rules', 'leave', 'stop'] as const;
  return {
    define({ t }) {
      const values = {
        game: views.name(t),
        min: seating.min,
        max: seating.max,
        tables: seating.onePerChannel ? 'one' : 'many',
      };
      const command = slashCommand(kind, views.description(t));
      for (const name of names)
        command.addSubcommand((it) => {
          it.setName(name).setDescription(t(`command.game.${name}`, values));
          return name === 'start' ? withOptions(it, game, t) : it;
        });
      for (const { name, define } of extras) command.addSubcommand((it) => define(it.setName(name), t));
      return command.toJSON();
    },
    run(interaction, app) {
      const name = names.find((it) => it === interaction.subcommand);
      if (name) return SUBCOMMANDS[name](interaction, app, game);
      return extras.find((it) => it.name === interaction.subcommand)?.run(interaction, app, []);
    },
  };
}

function withOptions(start: Subcommand, game: ShownGame, t: Language): Subcommand {
  for (const [name, option] of optionsIn(game.options)) addOption(start, name, option, t);
  const levels = LEVELS.map((value) => ({ name: t(`level.${value}`), value }));
  return start
    .addBooleanOption((it) => it.setName('thread').setDescription(t('command.game.thread')))
    .addStringOption((it) =>
      it.setName('computer').setDescription(t('command.game.computer')).addChoices(levels),
    )
    .addUserOption((it) => it.setName('opponent').setDescription(t('command.game.opponent')))
    .addBooleanOption((it) => it.setName('private').setDescription(t('command.game.private')));
}

function addOption(start: Subcommand, name: string, option: Option, t: Language): Subcommand {
  const { range } = option;
  const description = option.description(t);
  const choices = <Value>(): { name: string; value: Value }[] =>
    option.choices.map((value) => ({
      name: option.choice?.(value, t) ?? String(value),
      value: value as Value,
    }));
  if (typeof option.choices[0] === 'boolean')
    return start.addBooleanOption((it) => it.setName(name).setDescription(description));
  if (typeof option.choices[0] === 'string')
    return start.addStringOption((it) =>
      it.setName(name).setDescription(description).addChoices(choices<string>()),
    );
  return start.addIntegerOption((it) => {
    it.setName(name).setDescription(description);
    return range ? it.setMinValue(range.min).setMaxValue(range.max) : it.addChoices(choices<number>());
  });
}
