// The application, its commands and its emoji.
import { Locale } from 'discord.js';
import { inLocale } from '../commands.js';
import { APPLICATION, type Guild } from '../model.js';
import { applicationJson, BOT_USER } from '../payloads.js';
import { refusal } from '../refusals.js';
import { created, type Handler, type Routes } from './rest-server.js';
import type { Parts } from './parts.js';

const APP = '/applications/{application_id}';

export function applicationRoutes({ directory, commands, emoji, gatewayInfo }: Parts): Routes {
  const joined = (): Guild[] => [...directory.guilds.values()].filter(({ hasBot }) => hasBot);

  function own(handle: Handler): Handler {
    return (call) => {
      if (call.param('application_id') !== APPLICATION.id) throw refusal('otherApplication');
      const answer = handle(call);
      if (call.method !== 'GET') directory.emit('directory');
      return answer;
    };
  }

  return {
    'GET /gateway': () => ({ url: gatewayInfo().url }),
    'GET /gateway/bot': gatewayInfo,
    'GET /applications/@me': () => applicationJson(joined().length, directory.userInstall),
    'GET /users/@me': () => ({ ...BOT_USER, mfa_enabled: directory.ownerHasTwoFactor }),
    'GET /users/@me/guilds': ({ query }) =>
      joined()
        .filter(({ id }) => BigInt(id) > BigInt(query.get('after') ?? 0))
        .sort((one, other) => Number(BigInt(one.id) - BigInt(other.id)))
        .slice(0, Number(query.get('limit') ?? 200))
        .map(({ id, name }) => ({ id, name })),
    [`GET ${APP}/guilds/{guild_id}/commands`]: own(({ param }) => {
      if (!directory.guilds.get(param('guild_id'))?.hasBot) throw refusal('missingAccess');
      return commands.list(param('guild_id'));
    }),
    [`GET ${APP}/commands`]: own(({ query }) =>
      query.get('with_localizations') === 'true'
        ? commands.list()
        : inLocale(commands.list(), Locale.EnglishUS),
    ),
    [`PUT ${APP}/commands`]: own(({ body }) =>
      commands.overwrite(body, { userInstall: directory.userInstall }),
    ),
    [`GET ${APP}/emojis`]: own(() => emoji.list()),
    [`POST ${APP}/emojis`]: own((call) => created(call, emoji.create(call.body))),
    [`DELETE ${APP}/emojis/{emoji_id}`]: own(({ param }) => void emoji.delete(param('emoji_id'))),
  };
}
