import { isDeepStrictEqual } from 'node:util';
import {
  Routes,
  type APIApplicationCommand,
  type REST,
  type RESTPostAPIApplicationCommandsJSONBody as Definition,
} from 'discord.js';

/** What Discord adds to a command, or works out from its other fields. */
const ADDED = new Set([
  'id',
  'application_id',
  'guild_id',
  'version',
  'dm_permission',
  'default_permission',
  'name_localized',
  'description_localized',
]);

/** Lists whose order means nothing. */
const SETS = new Set(['contexts', 'integration_types', 'channel_types']);

/** Discord leaves out, or fills in, `false`, `null` and empty lists as it likes. */
function isDefault(value: unknown): boolean {
  if (value === undefined || value === null || value === false) return true;
  return typeof value === 'object' && Object.keys(value).length === 0;
}

function essence(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(essence);
  if (typeof value !== 'object' || value === null) return value;
  return Object.fromEntries(
    Object.entries(value)
      .filter(([key, field]) => !ADDED.has(key) && !isDefault(field))
      .map(([key, field]) => [key, SETS.has(key) ? new Set(field as number[]) : essence(field)]),
  );
}

function byName(commands: readonly (APIApplicationCommand | Definition)[]): Map<string, unknown> {
  return new Map(
    commands.map(({ type = 1, ...command }) => [`${type} ${command.name}`, essence(command)] as const),
  );
}

/** Whether what Discord has registered is anything but these definitions. */
export function commandsDiffer(
  registered: readonly APIApplicationCommand[],
  definitions: readonly Definition[],
): boolean {
  return !isDeepStrictEqual(byName(registered), byName(definitions));
}

export async function registeredCommands(
  rest: REST,
  applicationId: string,
): Promise<APIApplicationCommand[]> {
  return (await rest.get(Routes.applicationCommands(applicationId))) as APIApplicationCommand[];
}

/** Replaces the application's commands if they differ from the definitions, and says whether it did. */
export async function registerCommands(
  rest: REST,
  applicationId: string,
  definitions: readonly Definition[],
): Promise<boolean> {
  if (!commandsDiffer(await registeredCommands(rest, applicationId), definitions)) return false;
  await rest.put(Routes.applicationCommands(applicationId), { body: definitions });
  return true;
}
