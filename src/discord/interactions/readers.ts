import type { Logger } from 'pino';
import { ENGLISH } from '../../language/language.js';
import type { Languages } from '../../language/languages.js';
import { SERVER } from '../../store/clubs/locales.js';
import type { Store } from '../../store/store.js';
import type { Emoji, Reader } from '../../views/game-views.js';
import type { Interaction } from './interaction.js';

const NO_EMOJI: Emoji = new Map();

/** Who reads what in which language. A choice in /preferences or /settings goes before Discord's own. */
export class Readers {
  /** Gets English, and cards as words: what Discord is surest to take. */
  readonly plain: Reader;

  constructor(
    private readonly store: Store,
    readonly languages: Languages,
    private readonly offer: Omit<Reader, 't'>,
    private readonly log: Logger,
  ) {
    this.plain = { t: ENGLISH, emoji: NO_EMOJI, games: offer.games };
  }

  /** For public messages. */
  ofServer(guildId: string, locale = this.store.locales.get(guildId, SERVER)): Reader {
    return { t: this.languages.get(this.store.settings.get(guildId).language, locale), ...this.offer };
  }

  /** For private messages and pings. Somebody whose language isn't known, or has no catalogue, gets the server's. */
  ofMember(guildId: string, userId: string, locale = this.store.locales.get(guildId, userId)): Reader {
    const { language, cardsAsWords } = this.store.preferences.get(guildId, userId);
    const code = this.languages.codeFor(language) ?? this.languages.codeFor(locale);
    const t = code ? this.languages.get(code) : this.ofServer(guildId).t;
    return { t, emoji: cardsAsWords ? NO_EMOJI : this.offer.emoji, games: this.offer.games };
  }

  /** For a ping of several people: their language if they share one, and else the server's. */
  ofGroup(guildId: string, userIds: readonly string[]): Reader {
    const [t, ...others] = new Set(userIds.map((userId) => this.ofMember(guildId, userId).t));
    return t && others.length === 0 ? { t, ...this.offer } : this.ofServer(guildId);
  }

  /** For the answer to an interaction. */
  of({ club, user, locale }: Interaction): Reader {
    return this.ofMember(club.id, user.userId, locale);
  }

  /** Follows a change of the server's language, and of the language of somebody known. */
  follow({ club, user, locale }: Interaction): void {
    const { locales } = this.store;
    this.keep(() => {
      this.followServer(club.id, club.locale);
      if (locales.get(club.id, user.userId) !== null) locales.set(club.id, user.userId, locale);
    });
  }

  /** Throws SaveFailed. */
  followServer(guildId: string, locale: string | null): void {
    this.store.locales.set(guildId, SERVER, this.languages.codeFor(locale) === ENGLISH.code ? null : locale);
  }

  /** Keeps the language of somebody who may be sent a hand or a ping later. */
  remember({ club, user, locale }: Interaction): void {
    this.keep(() => this.store.locales.set(club.id, user.userId, locale));
  }

  private keep(write: () => void): void {
    try {
      write();
    } catch (err) {
      this.log.warn({ err }, 'Could not store a language');
    }
  }
}
