// Turns a typed slash command into an interaction's `data`, with the checks that Discord's app makes.
import { ApplicationCommandOptionType as OptionType, ApplicationCommandType } from 'discord.js';
import type { Command, CommandEntry, CommandOption } from './commands.js';
import { allows, permissionsOf, usersOf, type Channel, type Guild, type Member, type Role } from './model.js';
import { resolvedJson } from './payloads.js';
import { NotPossible } from './refusals.js';

export type OptionValue = string | number | boolean | Member | Channel | Role;

export function mayUse(member: Member, command: Command): boolean {
  const needed = command.default_member_permissions;
  if (!needed || member.guild.conversation) return true;
  // "0" leaves a command to administrators, who pass any test.
  return allows(permissionsOf(member), needed === '0' ? -1n : BigInt(needed));
}

/** Reads `/snap start pace:fast minutes:3` into the entry that it names, and its options. */
export function parseLine(
  line: string,
  entries: readonly CommandEntry[],
): { entry: CommandEntry; typed: Record<string, string> } {
  const [head = '', ...rest] = line
    .trim()
    .replace(/^\//, '')
    .split(/\s+([-\p{L}\p{N}_]+):\s*/u);
  const name = head.split(/\s+/).join(' ');
  const entry = entries.find((each) => each.name === name);
  if (!entry) throw new NotPossible(`There is no command /${name}.`);
  const pairs = rest.flatMap((key, index) => (index % 2 ? [] : [[key, rest[index + 1] ?? ''] as const]));
  return { entry, typed: Object.fromEntries(pairs) };
}

export function commandData(
  entry: CommandEntry,
  given: Record<string, OptionValue>,
  channel: Channel,
): object {
  const missing = entry.options.find(({ name, required }) => required && !(name in given));
  if (missing) throw new NotPossible(`/${entry.name} needs the option ${missing.name}.`);

  const named: (Member | Channel | Role)[] = [];
  const options = Object.entries(given).map(([name, input]) => {
    const option = entry.options.find((each) => each.name === name);
    if (!option) throw new NotPossible(`/${entry.name} has no option ${name}.`);
    const value = readValue(option, input, channel.guild);
    if (typeof value !== 'object') return { name, type: option.type, value };
    named.push(value);
    return { name, type: option.type, value: value.id };
  });

  return { ...slashData(entry, options), resolved: named.length ? resolvedJson(named, channel) : undefined };
}

/** For an autocomplete. Options go as they were typed, unchecked, and the last has the focus. */
export function halfTypedData(
  entry: CommandEntry,
  typed: Record<string, string>,
): { focused: CommandOption; data: object } {
  const focused = entry.options.find(({ name }) => name === Object.keys(typed).at(-1));
  if (!focused?.autocomplete) throw new NotPossible('That option has no autocomplete.');
  const own = entry.options
    .filter(({ name }) => name in typed)
    .map(({ name, type }) => ({
      name,
      type,
      value: typed[name],
      focused: name === focused.name || undefined,
    }));
  return { focused, data: slashData(entry, own) };
}

function slashData({ command: { id, name }, name: fullName }: CommandEntry, given: object[]): object {
  const [, subcommand] = fullName.split(' ');
  const options = subcommand ? [{ name: subcommand, type: OptionType.Subcommand, options: given }] : given;
  return { id, name, type: ApplicationCommandType.ChatInput, options: options.length ? options : undefined };
}

export function userCommandData({ id, name }: Command, target: Member, channel: Channel): object {
  return {
    id,
    name,
    type: ApplicationCommandType.User,
    target_id: target.id,
    resolved: resolvedJson([target], channel),
  };
}

function readValue(option: CommandOption, input: OptionValue, guild: Guild): OptionValue {
  const text = typeof input === 'object' ? input.id : String(input);
  const must = (what: string): never => {
    throw new NotPossible(`${option.name} must be ${what}.`);
  };
  const among = <T extends Member | Channel | Role>(all: Map<string, T>): T | undefined =>
    all.get(text) ?? [...all.values()].find(({ name }) => name === text.replace(/^[@#]/, ''));

  if (option.choices) {
    const choice = option.choices.find(({ name, value }) => String(value) === text || name === text);
    return choice?.value ?? must(`one of ${option.choices.map(({ value }) => value).join(', ')}`);
  }
  switch (option.type) {
    case OptionType.User:
      // Somebody who has left the server can still be named, by id.
      if (typeof input === 'object' && 'username' in input) return input;
      return among(usersOf(guild)) ?? must(`a member of this ${guild.conversation ? 'chat' : 'server'}`);
    case OptionType.Role:
      return among(guild.roles) ?? must('a role of this server');
    case OptionType.Channel: {
      const channel = among(guild.channels);
      return channel && offersChannel(option, channel) ? channel : must('a channel of the right kind');
    }
    case OptionType.Boolean:
      return /^(true|false)$/i.test(text) ? /^true$/i.test(text) : must('True or False');
    case OptionType.String: {
      const [min, max] = [option.min_length ?? 1, option.max_length ?? 6000];
      return text.length >= min && text.length <= max ? text : must(`${min} to ${max} characters long`);
    }
    default: {
      const number = text.trim() ? Number(text) : NaN;
      if (option.type === OptionType.Integer && !Number.isSafeInteger(number)) must('a whole number');
      if (!Number.isFinite(number)) must('a number');
      if (number < (option.min_value ?? -Infinity)) must(`at least ${option.min_value}`);
      if (number > (option.max_value ?? Infinity)) must(`at most ${option.max_value}`);
      return number;
    }
  }
}

export function offersChannel(picker: { channel_types?: number[] | null }, channel: Channel): boolean {
  return !picker.channel_types?.length || picker.channel_types.includes(channel.type);
}
