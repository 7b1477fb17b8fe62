import { ComponentType, InteractionType, type APIInteraction } from 'discord.js';
import { stampOf } from '../../lib/snowflake.js';
import { byUrgency } from '../../tables/registry/clashes.js';
import { SaveFailed } from '../../tables/table-store.js';
import { note } from '../../views/components.js';
import { withWaysBack } from '../../views/notes.js';
import type { DiscordClock } from '../gateway/discord-clock.js';
import type { Answerer } from './answerer.js';
import type { App, Command, Handler, Presses, ServerListener, Services } from './app.js';
import { suggestionsFor } from './autocomplete.js';
import { clubOf } from './club.js';
import { plainId } from './fresh-menus.js';
import { noBotNote } from './guards.js';
import { Interaction, type RawInteraction } from './interaction.js';
import type { MemberListener } from './member-listener.js';
import { Sight } from './sight.js';
import { TablesHere } from './tables-here.js';
import { Taps } from './taps.js';

/** Between this many and twice this many ids are remembered, to notice one that is delivered twice. */
const IDS_REMEMBERED = 10_000;

/** Hands each interaction to its handler, once, and sees to it that it is answered. */
export class Router {
  private readonly commands = new Map<string, Command>();
  private readonly presses = new Map<string, Handler>();
  private readonly taps = new Taps();
  /** Those whose handlers wait for something. */
  private readonly waiting = new Set<Interaction>();
  private recentIds = new Set<string>();
  private olderIds = new Set<string>();

  constructor(
    commands: readonly Command[],
    allPresses: readonly (Presses | undefined)[],
    private readonly app: Services & { readonly clock: DiscordClock },
    /** What the features keep while the bot runs. */
    private readonly states: readonly (object & MemberListener & ServerListener)[],
    private readonly answerer: Answerer,
  ) {
    for (const command of commands) this.commands.set(command.define(app.readers.plain).name, command);
    for (const presses of allPresses)
      for (const [name, handler] of Object.entries(presses ?? {})) {
        if (this.presses.has(name)) throw new Error(`Two handlers take presses named "${name}"`);
        this.presses.set(name, handler);
      }
  }

  /** Nothing is stored of a server that isn't ours. Its own process hears it once it has the bot. */
  receive(raw: APIInteraction, isOurs: boolean): void {
    if (raw.type === InteractionType.ApplicationCommandAutocomplete) {
      const choices = suggestionsFor(raw, this.commands.get(raw.data.name)?.suggest, this.app.clock.now());
      return this.answerer.suggest(raw, choices);
    }
    if (raw.type !== InteractionType.ApplicationCommand && raw.type !== InteractionType.MessageComponent)
      return;
    if (this.isRepeat(raw.id)) return;
    const { clock, work } = this.app;
    clock.arrived(stampOf(raw.id));
    const interaction: Interaction = new Interaction(
      raw as RawInteraction,
      clubOf(raw, this.app.access),
      this.answerer,
      clock.local.now(),
      (trouble) => this.app.readers.of(interaction).t(`trouble.${trouble}`),
    );
    if (!isOurs) return interaction.reply(noBotNote(interaction, this.app.readers.of(interaction).t));
    // A handler that has deferred may wait out a rate limit, which is no work to finish before stopping.
    void work.track(Promise.race([this.handle(raw as RawInteraction, interaction), interaction.deferred]));
  }

  /** Answers for the handlers that a stop can't wait for, so that nobody is left with "thinking…". */
  async close(): Promise<void> {
    const unanswered = [...this.waiting].filter((it) => !it.hasAnswer);
    for (const it of unanswered) it.reply(note(it.apology('stopped')));
    await Promise.all(unanswered.map((it) => it.answered));
  }

  private async handle(raw: RawInteraction, interaction: Interaction): Promise<void> {
    const { store, tables, displays, log, readers, lines } = this.app;
    let reader = readers.plain;
    interaction.finishPrivate = (answer) => {
      const { club, channelId, user, messageComponents: components } = interaction;
      const back = lines.flatMap((it) => it.wayBack?.({ components }, answer, reader.t, club.hasBot) ?? []);
      const [own] = tables
        .seatedIn(club.id, user.userId)
        .flatMap(({ record }) =>
          record.channelId === channelId && record.status === 'playing' ? record : [],
        )
        .sort(byUrgency);
      return withWaysBack(answer, back, own, reader);
    };
    const here = new TablesHere(interaction, tables, displays, readers, this.states);
    const isCommand = raw.type === InteractionType.ApplicationCommand;
    const [name = '', ...args] = isCommand ? [raw.data.name] : plainId(raw.data.custom_id).split(':');
    if (args[0] && this.answerer.wasRivals(args[0])) return;
    const isButton = !isCommand && raw.data.component_type === ComponentType.Button;
    interaction.repeats = this.taps.follow(interaction, isButton ? raw.data.custom_id : null);
    if (this.taps.isShielded(interaction)) return interaction.acknowledge();
    const handler = isCommand ? this.commands.get(name)?.run : this.presses.get(name);
    let trouble: 'fault' | 'unknown' | 'not-saved' = handler ? 'fault' : 'unknown';
    try {
      // Whatever they began now would be erased too, or half of it.
      if (store.erasures.underWay(interaction.club.id).includes(interaction.user.userId))
        return interaction.reply(note(readers.of(interaction).t('trouble.erasing')));
      readers.follow(interaction);
      this.follow(interaction);
      reader = readers.of(interaction);
      const sight = new Sight(interaction, this.app);
      const { hasBot } = interaction.club;
      // The handler may end the thread's only game, or open its first.
      const noteThread = (): void => sight.noteThread(() => this.isInUse(interaction, here));
      noteThread();
      const handling = handler?.(
        interaction,
        { here, reader, hasBot, sight, taps: this.taps, running: this.running, ...this.app },
        args,
      );
      if (handling) {
        // One that hasn't answered by the next turn of the event loop waits for a thread, a request or the disk.
        setImmediate(() => interaction.buyTime());
        this.waiting.add(interaction);
        await handling.finally(() => this.waiting.delete(interaction));
      }
      noteThread();
    } catch (err) {
      // It waited for longer than a stop does.
      if (!store.sql.db.open) return;
      log.error({ err, handler: name }, 'An interaction failed');
      if (err instanceof SaveFailed) trouble = 'not-saved';
    }
    if (!interaction.hasAnswer) interaction.reply(note(reader.t(`trouble.${trouble}`)));
  }

  /** Only interactions tell the bot of members' names and roles. What can't be stored now is at the next. */
  private follow({ club, members }: Interaction): void {
    const { store, tables, names, log } = this.app;
    try {
      for (const member of members) {
        const { person } = member;
        store.members.rename(club.id, person);
        names.learn(club.id, person, () => {
          tables.rename(club.id, person);
          for (const it of this.states) it.renamed?.(club.id, person);
        });
        for (const it of this.states) it.seen?.(club.id, member);
      }
    } catch (err) {
      log.warn({ err }, 'Could not store a changed name or role');
    }
  }

  private isInUse({ club, channelId }: Interaction, here: TablesHere): boolean {
    return (
      here.records.length > 0 || this.states.some((it) => it.channelsInUse?.(club.id).includes(channelId))
    );
  }

  private readonly running: App['running'] = (type) => {
    const state = this.states.find((it) => it instanceof type);
    if (!(state instanceof type)) throw new Error(`No feature has started a ${type.name}`);
    return state;
  };

  private isRepeat(id: string): boolean {
    if (this.recentIds.has(id) || this.olderIds.has(id)) return true;
    if (this.recentIds.size >= IDS_REMEMBERED) [this.olderIds, this.recentIds] = [this.recentIds, new Set()];
    this.recentIds.add(id);
    return false;
  }
}
