import {
  ApplicationCommandOptionType as OptionType,
  ApplicationCommandType,
  ApplicationIntegrationType,
  InteractionContextType,
  Locale,
} from 'discord.js';
import { z } from 'zod';
import { sum } from '../lib/lists.js';
import { text } from './message-schema.js';
import { APPLICATION } from './model.js';
import { invalidForm, parseForm, refusal } from './refusals.js';
import type { Snowflakes } from './snowflakes.js';

const MOST_CHARACTERS = 8000;

const localizations = z.partialRecord(z.enum(Locale), text(100)).nullish();

const named = {
  name: z
    .string()
    .regex(/^[-_\p{L}\p{N}]{1,32}$/u)
    .refine((name) => name === name.toLowerCase(), 'Must be lower case'),
  description: text(100),
  description_localizations: localizations,
};

const distinct = (items: readonly { name: string }[]): boolean =>
  new Set(items.map(({ name }) => name)).size === items.length;

export const choice = z.object({
  name: text(100),
  name_localizations: localizations,
  value: z.union([z.string().max(100), z.number()]),
});

const valueOption = z
  .object({
    ...named,
    type: z.literal([
      OptionType.String,
      OptionType.Integer,
      OptionType.Boolean,
      OptionType.User,
      OptionType.Channel,
      OptionType.Role,
      OptionType.Number,
    ]),
    required: z.boolean().nullish(),
    choices: z.array(choice).max(25).nullish(),
    autocomplete: z.boolean().nullish(),
    min_value: z.number().nullish(),
    max_value: z.number().nullish(),
    min_length: z.int().min(0).max(6000).nullish(),
    max_length: z.int().min(1).max(6000).nullish(),
    channel_types: z.array(z.int()).nullish(),
  })
  .refine(
    ({ type, choices }) => (choices ?? []).every(({ value }) => fitsType(type, value)),
    "A choice's value must have the option's type",
  )
  .refine(
    ({ type, choices, autocomplete }) =>
      !autocomplete || (!choices?.length && (fitsType(type, '') || fitsType(type, 0))),
    'Autocomplete is for strings and numbers that have no choices',
  );

export function fitsType(type: OptionType, value: string | number): boolean {
  if (type === OptionType.String) return typeof value === 'string';
  if (type === OptionType.Integer) return Number.isInteger(value);
  return type === OptionType.Number && typeof value === 'number';
}

const valueOptions = z
  .array(valueOption)
  .max(25)
  .refine(distinct, 'Option names must be unique')
  .refine(
    (options) => options.every((it, index) => !it.required || index === 0 || options[index - 1]?.required),
    'Required options must be placed before non-required options',
  );

const subcommand = z.object({
  ...named,
  type: z.literal(OptionType.Subcommand),
  options: valueOptions.nullish(),
});
const subcommands = z.array(subcommand).max(25).refine(distinct, 'Subcommand names must be unique');

const someOf = (...values: number[]): z.ZodType<number[]> => z.array(z.literal(values)).min(1);

const slashCommand = z.object({
  ...named,
  type: z.literal(1).nullish(),
  options: z.union([subcommands, valueOptions]).nullish(),
  default_member_permissions: z.union([z.string().regex(/^\d+$/), z.int().transform(String)]).nullish(),
  contexts: someOf(0, 1, 2).nullish(),
  integration_types: someOf(0, 1).nullish(),
  dm_permission: z.boolean().nullish(),
  nsfw: z.boolean().nullish(),
});

/** A context menu's command, or the Entry Point that launches an Activity. Only a member's can be used here. */
const otherCommand = slashCommand.extend({
  name: text(32),
  name_localizations: z.partialRecord(z.enum(Locale), text(32)).nullish(),
  description: z.string().max(100).default(''),
  type: z.literal([
    ApplicationCommandType.User,
    ApplicationCommandType.Message,
    ApplicationCommandType.PrimaryEntryPoint,
  ]),
  handler: z.literal([1, 2]).nullish(),
});

/** Names, descriptions and values count, each in its longest language. */
function charactersIn(part: object): number {
  const fields = part as Record<string, object[] | undefined>;
  const longest = (key: string): number => {
    const translations = Object.values(fields[`${key}_localizations`] ?? {});
    return Math.max(...[fields[key] ?? '', ...translations].map((it) => String(it).length));
  };
  const parts = [...(fields.options ?? []), ...(fields.choices ?? [])];
  return sum(['name', 'description', 'value'].map(longest)) + sum(parts.map(charactersIn));
}

function isForOwnInstalls({ integration_types }: { integration_types?: number[] | null }): boolean {
  return !!integration_types?.includes(ApplicationIntegrationType.UserInstall);
}

const definition = z
  .union([slashCommand, otherCommand])
  .refine((it) => charactersIn(it) <= MOST_CHARACTERS, `Command exceeds maximum size (${MOST_CHARACTERS})`)
  .refine(
    (it) => isForOwnInstalls(it) || !it.contexts?.includes(InteractionContextType.PrivateChannel),
    'The private channel context needs the user install',
  );
const definitions = z.array(definition).max(100).refine(distinct, 'Command names must be unique');

export type CommandOption = z.infer<typeof valueOption>;
export type Command = z.infer<typeof definition> & { id: string };

/** One line of the slash-command picker: a command, or one of its subcommands. */
export interface CommandEntry {
  /** Such as `snap start`. */
  name: string;
  description: string;
  options: CommandOption[];
  command: Command;
}

export class Commands {
  /** By guild; the global ones are under ''. */
  private readonly registered = new Map<string, Command[]>();
  /** The global ones, in each language that was asked for since they last changed. */
  private readonly translated = new Map<Locale, Command[]>();

  constructor(private readonly ids: Snowflakes) {}

  list(guildId = ''): Command[] {
    return this.registered.get(guildId) ?? [];
  }

  /** Stores the commands as Discord returns them: with its defaults added, and empty fields dropped. */
  overwrite(body: unknown, { guildId = '', userInstall = true } = {}): Command[] {
    const [before, given] = [this.list(guildId), parseForm(definitions, body)];
    if (!userInstall && given.some(isForOwnInstalls))
      throw invalidForm(
        [given.findIndex(isForOwnInstalls), 'integration_types'],
        'The application does not support this install',
      );
    const isEntryPoint = ({ type }: Pick<Command, 'type'>): boolean =>
      type === ApplicationCommandType.PrimaryEntryPoint;
    if (before.some(isEntryPoint) && !given.some(isEntryPoint)) throw refusal('entryPointRemoved');
    const after = given.map((command): Command & Record<string, unknown> => ({
      guild_id: guildId || undefined,
      id: before.find(({ name }) => name === command.name)?.id ?? this.ids.next(),
      application_id: APPLICATION.id,
      version: this.ids.next(),
      type: 1,
      default_member_permissions: null,
      dm_permission: true,
      contexts: null,
      integration_types: [0],
      nsfw: false,
      ...withoutEmptyFields(command),
    }));
    this.registered.set(guildId, after);
    this.translated.clear();
    return after;
  }

  /** Those in a member's context menu. */
  get forUsers(): Command[] {
    return this.list().filter(({ type }) => type === ApplicationCommandType.User);
  }

  /** As a member whose Discord is in this language sees them. */
  entries(locale = Locale.EnglishUS): CommandEntry[] {
    const commands = this.translated.get(locale) ?? inLocale(this.list(), locale);
    this.translated.set(locale, commands);
    return commands.flatMap((command) => {
      if (command.type !== 1) return [];
      const options = [...(command.options ?? [])];
      const subs = options.filter((option) => option.type === OptionType.Subcommand);
      const values = options.filter((option) => option.type !== OptionType.Subcommand);
      if (!subs.length)
        return { name: command.name, description: command.description, options: values, command };
      return subs.map(({ name, description, options }) => ({
        name: `${command.name} ${name}`,
        description,
        options: options ?? [],
        command,
      }));
    });
  }
}

/** What a context menu shows to a member whose Discord is in this language. */
export function labelOf(command: Command, locale: Locale): string {
  return ('name_localizations' in command && command.name_localizations?.[locale]) || command.name;
}

/** Without the other languages. Choices keep their English names, by which a typed line picks them. */
export function inLocale(commands: readonly Command[], locale: Locale): Command[] {
  type Described = Partial<Pick<Command, 'description' | 'description_localizations'>> | null;
  const translate = (key: string, value: Described): unknown => {
    if (key.endsWith('_localizations')) return undefined;
    const description = value?.description_localizations?.[locale];
    return description ? { ...value, description } : value;
  };
  return JSON.parse(JSON.stringify(commands, translate)) as Command[];
}

function withoutEmptyFields<T>(command: T): T {
  const isEmpty = (key: string, value: unknown): boolean =>
    value === null || (key === 'required' && !value) || (Array.isArray(value) && value.length === 0);
  return JSON.parse(
    JSON.stringify(command, (key, value: unknown) => (isEmpty(key, value) ? undefined : value)),
  ) as T;
}
