import { isDeepStrictEqual } from 'node:util';
import {
  ApplicationCommandType,
  RateLimitError,
  Routes,
  type APIApplicationCommand,
  type REST,
  type RESTGetAPICurrentUserGuildsResult,
  type RESTPostAPIApplicationCommandsJSONBody as Definition,
} from 'discord.js';
import type { Logger } from 'pino';
import { BackgroundTask } from '../../lib/background-task.js';
import { backoff, HOUR, SECOND, type Clock } from '../../lib/clock.js';
import type { Work } from '../../lib/work.js';
import type { Gateway } from '../gateway/gateway.js';
import { offersUserInstall } from './installs.js';
import type { Portal } from './portal.js';

/** Leftovers are mostly in the server where the application was first tried. `doctor` asks more. */
const SERVERS_ASKED = 5;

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

/** Discord leaves out, or fills in, `false`, `null`, and empty lists and texts as it likes. */
function isDefault(value: unknown): boolean {
  if (value === undefined || value === null || value === false || value === '') return true;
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
  registered: readonly APIApplicationCommand[],
  definitions: readonly Definition[],
): Promise<boolean> {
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

interface Deps {
  readonly gateway: Gateway;
  readonly portal: Portal;
  /** Asked for at each try and not kept, since it takes every catalogue to build them. */
  define(userInstall: boolean): readonly Definition[];
  readonly clock: Clock;
  readonly work: Work;
  readonly log: Logger;
}

/** Keeps trying to register the slash commands. Meanwhile the bot plays with those that Discord has. */
export class Registrar {
  private readonly retries: BackgroundTask;
  private failures = 0;

  constructor(private readonly deps: Deps) {
    this.retries = new BackgroundTask(deps.clock, () => deps.work.track(this.attempt()));
  }

  /** Settles when the first try has ended, well or badly. */
  async register(): Promise<void> {
    const { portal } = this.deps;
    const isKnown = portal.application !== undefined;
    this.retries.askAfter(await this.attempt());
    if (!isKnown) void portal.answered.then(() => this.retries.ask());
  }

  close(): void {
    this.retries.close();
  }

  /** Resolves to the wait before another try, if one is needed. */
  private async attempt(): Promise<number | null> {
    const { gateway, portal, work, log } = this.deps;
    try {
      const registered = await registeredCommands(gateway.rest, gateway.applicationId);
      const definitions = this.deps.define(offersUserInstall(portal.application, registered));
      await registerCommands(gateway.rest, gateway.applicationId, registered, definitions);
      work
        .track(this.pointOutLeftovers(definitions))
        .catch((err: unknown) => log.debug({ err }, 'Could not look for leftover commands'));
      return null;
    } catch (error) {
      if (this.retries.closed) return null;
      const limited = error instanceof RateLimitError;
      const wait = Math.max(limited ? error.retryAfter : 0, backoff(++this.failures, 10 * SECOND, HOUR));
      const cause = limited ? 'rate limit' : (error as Error).message.replaceAll('\n', ' ');
      log.warn(
        `Discord did not take the slash commands (${cause}). Games go on. Trying again in ${Math.round(wait / SECOND)} s`,
      );
      return wait;
    }
  }

  private async pointOutLeftovers(definitions: readonly Definition[]): Promise<void> {
    const { rest, applicationId } = this.deps.gateway;
    for await (const line of leftoverCommands(rest, applicationId, definitions, SERVERS_ASKED))
      this.deps.log.warn(line);
  }
}
