import { isDeepStrictEqual } from 'node:util';
import {
  ApplicationCommandType,
  Routes,
  type APIApplicationCommand,
  type REST,
  type RESTGetAPICurrentUserGuildsResult,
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

function keyOf({ type = 1, name }: APIApplicationCommand | Definition): string {
  return `${type} ${name}`;
}

/** Whether any of these definitions is missing from what Discord has registered, or is otherwise there. */
export function commandsDiffer(
  registered: readonly APIApplicationCommand[],
  definitions: readonly Definition[],
): boolean {
  return definitions.some((definition) => {
    const command = registered.find((it) => keyOf(it) === keyOf(definition));
    return !isDeepStrictEqual(essence({ ...command, type: null }), essence({ ...definition, type: null }));
  });
}

function notOurs(
  registered: readonly APIApplicationCommand[],
  definitions: readonly Definition[],
): APIApplicationCommand[] {
  return registered.filter((command) => !definitions.some((it) => keyOf(it) === keyOf(command)));
}

export async function registeredCommands(
  rest: REST,
  applicationId: string,
): Promise<APIApplicationCommand[]> {
  const query = new URLSearchParams({ with_localizations: 'true' });
  return (await rest.get(Routes.applicationCommands(applicationId), { query })) as APIApplicationCommand[];
}

/** Writes the definitions if Discord's differ, and says whether it did. The application's other commands stay. */
export async function registerCommands(
  rest: REST,
  applicationId: string,
  definitions: readonly Definition[],
): Promise<boolean> {
  const registered = await registeredCommands(rest, applicationId);
  if (!commandsDiffer(registered, definitions)) return false;
  const kept = notOurs(registered, definitions).map((command) =>
    Object.fromEntries(Object.entries(command).filter(([key]) => key === 'id' || !ADDED.has(key))),
  );
  await rest.put(Routes.applicationCommands(applicationId), { body: [...definitions, ...kept] });
  return true;
}

/**
 * A sentence for each place that has commands from an earlier use of the application. Players see them beside
 * ours. Each server costs a request, so only the first few are asked.
 */
export async function* leftoverCommands(
  rest: REST,
  applicationId: string,
  definitions: readonly Definition[],
  servers: number,
): AsyncGenerator<string> {
  const sentence = (commands: readonly APIApplicationCommand[], place: string, route: string): string =>
    `An earlier use of this application left commands ${place}: ` +
    `${commands.map(({ name, id }) => `/${name} (${id})`).join(', ')}. ` +
    `To remove one, send Discord's API DELETE ${route}/ID.`;

  const global = notOurs(await registeredCommands(rest, applicationId), definitions).filter(
    ({ type }) => type !== ApplicationCommandType.PrimaryEntryPoint,
  );
  if (global.length > 0) yield sentence(global, 'in all servers', Routes.applicationCommands(applicationId));

  const query = new URLSearchParams({ limit: String(servers) });
  const guilds = (await rest.get(Routes.userGuilds(), { query })) as RESTGetAPICurrentUserGuildsResult;
  for (const { id, name } of guilds) {
    const route = Routes.applicationGuildCommands(applicationId, id);
    // A server that the bot has just left refuses.
    const commands = (await rest.get(route).catch(() => [])) as APIApplicationCommand[];
    if (commands.length > 0) yield sentence(commands, `in the server ${JSON.stringify(name)}`, route);
  }
}
