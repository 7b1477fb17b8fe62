import { InteractionResponseType, InteractionType, type APIInteraction } from 'discord.js';
import { stampOf } from '../snowflake.js';
import { SaveFailed } from '../tables/ports.js';
import { note } from '../views/components.js';
import { TROUBLE } from '../views/refusals.js';
import type { Answerer } from './answerer.js';
import type { App, Command, Handler } from './command.js';
import type { DiscordClock } from './discord-clock.js';
import { Interaction, type RawInteraction } from './interaction.js';
import type { Work } from './work.js';

/** Between this many and twice this many ids are remembered, to notice one that is delivered twice. */
const IDS_REMEMBERED = 10_000;

/** Hands each interaction to its handler, once, and sees to it that it is answered. */
export class Router {
  private readonly commands = new Map<string, Handler>();
  private readonly presses: Map<string, Handler>;
  private recentIds = new Set<string>();
  private olderIds = new Set<string>();

  constructor(
    commands: readonly Command[],
    sharedPresses: Readonly<Record<string, Handler>>,
    private readonly app: App,
    private readonly answerer: Answerer,
    private readonly clock: DiscordClock,
    private readonly work: Work,
  ) {
    this.presses = new Map(Object.entries(sharedPresses));
    for (const { definition, run, presses = {} } of commands) {
      this.commands.set(definition.name, run);
      for (const [name, handler] of Object.entries(presses)) {
        if (this.presses.has(name)) throw new Error(`Two commands handle presses named "${name}"`);
        this.presses.set(name, handler);
      }
    }
  }

  receive(raw: APIInteraction): void {
    if (raw.type !== InteractionType.ApplicationCommand && raw.type !== InteractionType.MessageComponent)
      return;
    if (this.isRepeat(raw.id)) return;
    this.clock.arrived(stampOf(raw.id));
    const receivedAt = this.clock.local.now();
    if (raw.guild_id && raw.member) {
      void this.work.track(this.handle(raw as RawInteraction, receivedAt));
    } else {
      const asked = { id: raw.id, token: raw.token, applicationId: raw.application_id, receivedAt };
      void this.answerer.send(asked, {
        type: InteractionResponseType.ChannelMessageWithSource,
        message: note(TROUBLE.serversOnly),
        private: true,
      });
    }
  }

  private async handle(raw: RawInteraction, receivedAt: number): Promise<void> {
    const interaction = new Interaction(raw, this.answerer, receivedAt);
    const isCommand = raw.type === InteractionType.ApplicationCommand;
    const [name = '', ...args] = isCommand ? [raw.data.name] : raw.data.custom_id.split(':');
    const handler = (isCommand ? this.commands : this.presses).get(name);
    let fallback: string = handler ? TROUBLE.fault : TROUBLE.unknown;
    try {
      this.noteName(interaction);
      await handler?.(interaction, this.app, args);
    } catch (err) {
      this.app.log.error({ err, handler: name }, 'An interaction failed');
      if (err instanceof SaveFailed) fallback = TROUBLE.notSaved;
    }
    if (!interaction.hasAnswer) interaction.reply(note(fallback));
  }

  private noteName({ guildId, user }: Interaction): void {
    try {
      this.app.store.members.rename(guildId, user);
    } catch (err) {
      this.app.log.warn({ err }, 'Could not store a changed name');
    }
  }

  private isRepeat(id: string): boolean {
    if (this.recentIds.has(id) || this.olderIds.has(id)) return true;
    if (this.recentIds.size >= IDS_REMEMBERED) [this.olderIds, this.recentIds] = [this.recentIds, new Set()];
    this.recentIds.add(id);
    return false;
  }
}
