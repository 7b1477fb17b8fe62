import type { Logger } from 'pino';
import { ENGLISH } from '../../language/language.js';
import type { Languages } from '../../language/languages.js';
import { CLUB } from '../../store/clubs/locales.js';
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
  ofClub(guildId: string, locale = this.store.locales.get(guildId, CLUB)): Reader {
    return { t: this.languages.get(this.store.settings.get(guildId).language, locale), ...this.offer };
  }

  /** For private messages and pings. Somebody whose language isn't known, or has no catalogue, gets the club's. */
  ofMember(guildId: string, userId: string, locale = this.store.locales.get(guildId, userId)): Reader {
    const { cardsAsWords } = this.store.preferences.get(guildId, userId);
    const code = this.ownCode(guildId, userId, locale);
    const t = code ? this.languages.get(code) : this.ofClub(guildId).t;
    return { t, emoji: cardsAsWords ? NO_EMOJI : this.offer.emoji, games: this.offer.games };
  }

  /** For a ping of several people: their language if they share one, and else the club's. */
  ofGroup(guildId: string, userIds: readonly string[]): Reader {
    const [t, ...others] = new Set(userIds.map((userId) => this.ofMember(guildId, userId).t));
    return t && others.length === 0 ? { t, ...this.offer } : this.ofClub(guildId);
  }

  /** For the answer to an interaction. */
  of({ club, user, locale }: Interaction): Reader {
    return this.ofMember(club.id, user.userId, locale);
  }

  /** For a public answer. A club that has stored no language yet gets Discord's, or else that of whoever asked. */
  ofPost(interaction: Interaction): Reader {
    const { id, locale } = interaction.club;
    return this.ofClub(id, locale ?? this.store.locales.get(id, CLUB) ?? this.of(interaction).t.code);
  }

  /** Follows a change of language, of somebody known and of a club that has reason to be stored. */
  follow(interaction: Interaction): void {
    const { club, user } = interaction;
    if (this.store.locales.get(club.id, user.userId) !== null) this.remember(interaction);
    else if (club.hasBot) this.keep(() => this.followClub(club.id, club.locale));
  }

  /** Throws SaveFailed. */
  followClub(guildId: string, locale: string | null): void {
    this.store.locales.set(guildId, CLUB, this.languages.codeFor(locale) === ENGLISH.code ? null : locale);
  }

  /** Keeps the language of somebody who may be sent a hand or a ping later, and that of their club. */
  remember({ club, user, locale }: Interaction): void {
    this.keep(() => {
      this.store.locales.set(club.id, user.userId, locale);
      if (club.locale === null) this.followPeople(club.id, user.userId);
      else this.followClub(club.id, club.locale);
    });
  }

  /**
   * Discord has no language for a conversation. It takes that of its first player, and keeps it for as long as
   * anybody there reads it, so that a table doesn't change with each press.
   */
  private followPeople(clubId: string, userId: string): void {
    const { locales } = this.store;
    const current = locales.get(clubId, CLUB);
    const codeOf = (id: string): string => this.ownCode(clubId, id, locales.get(clubId, id)) ?? ENGLISH.code;
    const own = codeOf(userId);
    if (own !== current && !locales.peopleIn(clubId).some((id) => codeOf(id) === current))
      locales.set(clubId, CLUB, own);
  }

  private ownCode(guildId: string, userId: string, locale: string | null): string | undefined {
    const { language } = this.store.preferences.get(guildId, userId);
    return this.languages.codeFor(language) ?? this.languages.codeFor(locale);
  }

  private keep(write: () => void): void {
    try {
      write();
    } catch (err) {
      this.log.warn({ err }, 'Could not store a language');
    }
  }
}
