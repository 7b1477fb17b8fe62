import type { APIGatewayBotInfo } from 'discord.js';
import type { Commands } from '../commands.js';
import type { Directory } from '../directory.js';
import type { ApplicationEmoji } from '../emoji.js';
import type { Interactions } from '../interactions.js';
import type { Messages } from '../messages.js';
import type { RateLimits } from './rate-limits.js';

/** What the routes act on. */
export interface Parts {
  directory: Directory;
  messages: Messages;
  interactions: Interactions;
  commands: Commands;
  emoji: ApplicationEmoji;
  limits: RateLimits;
  gatewayInfo: () => APIGatewayBotInfo;
}
