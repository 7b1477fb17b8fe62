import { RESTJSONErrorCodes as Code } from 'discord.js';
import type { LocalDiscord } from '../../src/local-discord/local-discord.js';
import type { Channel } from '../../src/local-discord/model.js';
import type { AnsweredRequest } from '../../src/local-discord/rest/rest-server.js';

/** The refusals that no bot can avoid. Discord tells of no deletion, and judges an answer by when it arrives. */
export const EXCUSES = {
  deleted: 'first requests for a message that somebody else had deleted',
  late: 'answers that took over 3 s to arrive',
};
type Excuse = keyof typeof EXCUSES;

/** What Discord knows of one interaction's token. */
interface Use {
  readonly channel: Channel;
  readonly lacksBot: boolean;
  /** In its follow-ups. A server's install reaches the bot's own conversation, and lifts the limit there. */
  readonly isLimited: boolean;
  originalId: string | undefined;
  followUps: number;
}

/** Takes each of `traffic.refused` as it happens, and judges it unless it is in a server that has the bot. */
export class Refusals {
  readonly faults: string[] = [];
  readonly excused: Record<Excuse, number> = { deleted: 0, late: 0 };
  /** For one interaction. */
  mostFollowUps = 0;
  private readonly uses = new Map<string, Use>();
  /** The messages that are gone, of which the bot has had no way to learn. */
  private readonly goneUnseen = new Set<string>();

  constructor(private readonly discord: LocalDiscord) {
    discord.on('sent', ({ id, done }, { channel, pressed }) => {
      const { hasBot, conversation } = channel.guild;
      const isLimited = !hasBot && conversation !== 'bot';
      const use = { channel, lacksBot: !hasBot, isLimited, originalId: pressed?.id, followUps: 0 };
      this.uses.set(id, use);
      void done.then((outcome) => outcome.state === 'answered' && (use.originalId = outcome.message.id));
    });
    discord.on('message', ({ id }, change) => change === 'deleted' && this.goneUnseen.add(id));
    discord.on('request', (request) => this.judge(request));
  }

  private judge(request: AnsweredRequest): void {
    const { method, route, status, code, response, body } = request;
    const use = this.uses.get(interactionIn(request));
    const messageId = paramOf(request, 'message_id') ?? use?.originalId ?? '';
    // The list keeps only so many, and a server with the bot could fill it.
    const isRefused = this.discord.traffic.refused.splice(0).length > 0;
    if (use?.isLimited && method === 'POST' && route.endsWith('{webhook_token}') && status === 200)
      this.mostFollowUps = Math.max(this.mostFollowUps, ++use.followUps);
    if (method === 'DELETE' && status === 204) this.goneUnseen.delete(messageId);
    if (!isRefused) return;

    const channel = use?.channel ?? this.discord.channels.get(paramOf(request, 'channel_id') ?? '');
    const guild = channel?.guild ?? this.discord.guilds.get(paramOf(request, 'guild_id') ?? '');
    if (use ? !use.lacksBot : guild?.hasBot) return;
    if (use && code === Number(Code.UnknownMessage) && this.goneUnseen.delete(messageId))
      this.excused.deleted++;
    else if (use && code === Number(Code.UnknownInteraction)) this.excused.late++;
    else {
      const sent = JSON.stringify(body ?? null).slice(0, 300);
      const where = guild?.conversation ? 'conversation' : 'server';
      this.faults.push(`${method} ${route} in a ${where} got ${JSON.stringify(response)} for ${sent}`);
    }
  }
}

function paramOf({ route, path }: AnsweredRequest, name: string): string | undefined {
  return path.split('/')[route.split('/').indexOf(`{${name}}`)];
}

/** A token begins with its interaction's id. */
function interactionIn(request: AnsweredRequest): string {
  const token = paramOf(request, 'webhook_token') ?? paramOf(request, 'interaction_token') ?? '';
  return Buffer.from(token, 'base64url').toString().split(':')[1] ?? '';
}
