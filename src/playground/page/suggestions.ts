// What the command picker offers for a half-typed line.
import type { CommandOption } from '../../local-discord/commands.js';
import type { Directory, ShownCommand, Suggested } from '../protocol.js';

export interface Suggestions {
  readonly title: string;
  /** Each `value` is the whole line as it would be after picking it. */
  readonly options: readonly { value: string; label: string; description?: string }[];
  /** The line could be sent as it is, so Enter sends it instead of picking. */
  readonly complete: boolean;
  /** The options are the bot's to give. */
  readonly asksBot?: boolean;
}

const [BOOLEAN, USER, CHANNEL, ROLE] = [5, 6, 7, 8];
const NONE: Suggestions = { title: '', options: [], complete: true };

export function suggest(line: string, directory: Directory, suggested: Suggested | null = null): Suggestions {
  if (!line.startsWith('/')) return NONE;
  const typed = line.slice(1).toLowerCase();
  const command = directory.commands.find(({ name }) => `${typed} `.startsWith(`${name} `));
  if (!command || typed === command.name) {
    const fitting = directory.commands.filter(({ name }) => name.includes(typed.trim()));
    const beginsWord = ({ name }: ShownCommand): boolean => ` ${name}`.includes(` ${typed}`);
    const options = fitting
      .sort((a, b) => Number(beginsWord(b)) - Number(beginsWord(a)))
      .map(({ name, description }) => ({ value: `/${name} `, label: `/${name}`, description }));
    return { title: 'Commands', options, complete: command !== undefined };
  }

  // What is typed for an autocomplete may have spaces, and a space at its end closes it.
  const [, before, last] = /^(.*\s)([\w-]+):(?:[^:]*[^:\s])?$/.exec(line) ?? [];
  const asked = command.options.find((each) => each.name === last && each.autocomplete);
  if (asked) {
    const choices = suggested?.line === line ? suggested.choices : [];
    const options = choices.map(({ name, value }) => ({ value: `${before}${last}:${value} `, label: name }));
    return { title: asked.description, options, complete: true, asksBot: true };
  }

  const [, head = line, name, value = ''] = /^(.*\s)([\w-]+): ?(\S*)$/.exec(line) ?? [];
  const option = command.options.find((each) => each.name === name);
  if (!option) return suggestOptions(line, command);
  const values = valuesOf(option, directory);
  const options = values
    .filter(({ label, text }) => [label, text].some((it) => it.toLowerCase().startsWith(value.toLowerCase())))
    .map(({ label, text }) => ({ value: `${head}${name}:${text} `, label }));
  const complete = values.length === 0 || values.some(({ text }) => text === value);
  return { title: `${option.description}${rangeOf(option)}`, options, complete };
}

function suggestOptions(line: string, command: ShownCommand): Suggestions {
  const head = line.replace(/\S*$/, '');
  const word = line.slice(head.length);
  const options = command.options
    .filter(({ name }) => name.startsWith(word) && !head.includes(` ${name}:`))
    .map(({ name, description }) => ({ value: `${head}${name}:`, label: name, description }));
  const title = options.length > 0 ? 'Options, or Enter to send' : 'Enter to send';
  return { title, options, complete: word === '' };
}

function valuesOf(
  option: CommandOption,
  { users, channels, roles }: Directory,
): { label: string; text: string }[] {
  if (option.choices) return option.choices.map(({ name, value }) => ({ label: name, text: String(value) }));
  if (option.type === BOOLEAN) return ['True', 'False'].map((text) => ({ label: text, text }));
  const named = { [USER]: users, [CHANNEL]: channels, [ROLE]: roles }[option.type as number] ?? [];
  // A name that the line couldn't carry, or that two have, goes by its id.
  const usable = (name: string): boolean =>
    /^[\p{L}\p{N}_-]+$/u.test(name) && named.filter((other) => other.name === name).length === 1;
  return named.map(({ id, name }) => ({ label: name, text: usable(name) ? name : id }));
}

function rangeOf({ min_value: min, max_value: max }: CommandOption): string {
  return typeof min === 'number' && typeof max === 'number' ? ` (${min} to ${max})` : '';
}
