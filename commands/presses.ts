// What several commands ask of a press before they act on it.
import type { Handler } from '../src/discord/interactions/command.js';
import { note } from '../src/views/components.js';

const REFUSALS = { ManageGuild: 'settings.not-a-manager', ModerateMembers: 'moderate.not-allowed' } as const;
/** More than any list has pages, or any game steps. */
const LARGEST_INDEX = 1_000_000;

/** A server can open a command to anybody, and a permission can be lost while the screen is still open. */
export function needing(permission: keyof typeof REFUSALS): (handler: Handler) => Handler {
  return (handler) => (interaction, app, args) =>
    interaction.userMay(permission)
      ? handler(interaction, app, args)
      : interaction.reply(note(app.reader.t(REFUSALS[permission])));
}

/** For a button whose work must not be done twice. */
export function oneTap(handler: Handler): Handler {
  return (press, app, args) =>
    app.taps.isSecond(press, args.join()) ? press.acknowledge() : handler(press, app, args);
}

/** The page or step that a button names; the first if it names none. */
export function indexIn(text: string | undefined): number {
  return Math.min(Math.max(0, Math.trunc(Number(text)) || 0), LARGEST_INDEX);
}

export function isDiscordId(text: string): boolean {
  return /^\d{1,20}$/.test(text);
}
