import {
  ApplicationCommandOptionType as OptionType,
  type APIApplicationCommandAutocompleteInteraction,
} from 'discord-api-types/v10';
import type { Command, Suggester } from './app.js';

/** What a command suggests for the option that is being typed. */
export function suggestionsFor(
  { data }: APIApplicationCommandAutocompleteInteraction,
  suggest: Command['suggest'],
  now: number,
): ReturnType<Suggester> {
  const options = data.options.find((it) => it.type === OptionType.Subcommand)?.options ?? data.options;
  const focused = options.find((it) => 'focused' in it && it.focused);
  return (focused && 'value' in focused && suggest?.[focused.name]?.(String(focused.value), now)) || [];
}
