// What a game gives the screens that all games share.
import type {
  APIButtonComponent,
  APIButtonComponentWithCustomId,
  APIComponentInContainer,
} from 'discord-api-types/v10';
import type { Language } from '../language/language.js';
import type { Drawing } from '../lib/job.js';
import type { Game } from '../tables/game.js';
import type { OptionValue } from '../tables/options.js';
import type { PublicRecord } from '../tables/record.js';
import type { Feats, LogEntry } from '../tables/rules.js';
import type { Table } from '../tables/table.js';
import type { Message, Notice } from './components.js';

export interface UploadedFace {
  readonly id: string;
  readonly name: string;
}

/** The application's emoji. */
export interface Emoji {
  /** A deck's faces by name, once all are uploaded, which asking brings about. Until then its cards are text. */
  get(deck: readonly Face[]): ReadonlyMap<string, UploadedFace> | undefined;
}

/** Whom a message is for: their language, the faces that they see, and the games on offer to them. */
export interface Reader {
  readonly t: Language;
  readonly emoji: Emoji;
  readonly games: readonly ShownGame[];
}

/** For what shows no card. */
export type Offer = Pick<Reader, 't' | 'games'>;

/** A card's picture, to be uploaded as an emoji. */
export interface Face {
  /** Screen readers say it. It changes whenever the picture does. */
  readonly name: string;
  readonly drawing: Drawing;
}

export interface HandState {
  readonly page: number;
  /** The hand is about to be sent anew, so this copy takes no choice. */
  readonly waiting: boolean;
}

/** A game's own part of its last message: the scores. The winner, gems and ratings are the verdict's. */
export interface Summary {
  readonly lines: readonly string[];
  /** In their place, where a phone has no room for them. */
  readonly brief?: readonly string[];
  /** Its scores are gems, so the ending doesn't say again that a player was credited theirs. */
  readonly scoresAreGems?: boolean;
  readonly picture?: { readonly drawing: Drawing; readonly altText: string };
}

/** An ended game, with what the features add to it. */
export interface PastGame<Options = object> extends PublicRecord<Options> {
  /** What it was played as, if not at an ordinary table: a name, and the same with its date. */
  readonly occasion?: { readonly name: string; readonly heading: string };
  /** Why its result doesn't stand, in a word and in full. */
  readonly overruled?: { readonly word: string; readonly sentence: string };
  /** The reader may not see it, and is told only that it was played, and when. */
  readonly hidden: boolean;
  /** For its replay. */
  readonly buttons: readonly APIButtonComponent[];
}

export interface Page {
  /** A word or two: it is also on the button that leads here. */
  readonly title: string;
  /** Text, or a row of buttons between two texts. */
  readonly paragraphs: readonly (string | APIComponentInContainer)[];
  /** What a phone has no room for goes on to further pages of that title. */
  readonly flows?: boolean;
  /** Under its text, on each of those pages. */
  readonly buttons?: readonly APIButtonComponent[];
}

/** Help is a handful of short books, each read one private page at a time. */
export interface Book {
  readonly name: string;
  readonly pages: readonly Page[];
  /** Rows that every page has, under its text. */
  readonly controls?: readonly APIComponentInContainer[];
}

/** Who is at a lobby: one person so far, several, or the two of a challenge, whom nobody can join. */
export type Company = 'alone' | 'several' | 'challenge';

/** A way to play, which is offered by name in place of options. */
export interface Way<Options = object> {
  /** For buttons. */
  readonly id: string;
  /** What it changes in the options that a club usually plays with. */
  options(usual: Options): Partial<Options>;
  name(t: Language): string;
  /** What it is and how long it takes, in one line. */
  about(options: Options, t: Language): string;
}

/** One of the things that a game's equipment consists of, which a manager sets one at a time. */
export interface EquipmentPart<Options = object> {
  readonly id: string;
  readonly label: string;
  /** A menu for each. */
  readonly fields: readonly {
    readonly name: string;
    readonly value: OptionValue;
    /** If there is only one, its menu is off. */
    readonly choices: readonly OptionValue[];
    label(value: OptionValue): string;
    set(value: OptionValue): Partial<Options>;
  }[];
}

/** The page of /settings for a game's `equipment`. */
export interface EquipmentViews<Options = object> {
  words(t: Language): Readonly<Record<'title' | 'inUse' | 'restore' | 'question', string>>;
  /** All of it at a glance. */
  lines(options: Options, t: Language): string[];
  parts(options: Options, t: Language): EquipmentPart<Options>[];
}

interface GameViews<Options, T> {
  readonly accent: number;
  /** The first is a newcomer's, so it is short and easy. */
  readonly ways: readonly Way<Options>[];
  /** Those of its usual deck, which are uploaded at the start. */
  readonly faces?: readonly Face[];
  readonly equipment?: EquipmentViews<Options>;
  name(t: Language): string;
  /** The description of its slash command. */
  description(t: Language): string;
  /** Its paragraph in /help. */
  teaser(options: Options, reader: Reader): string;
  /** Heads its lobby and names its thread. */
  title(options: Options, t: Language): string;
  /** The lobby's lines for somebody who hasn't read the rules. */
  introduction(options: Options, t: Language, company: Company): string[];
  /** Rows of its own for the lobby's Options, whose presses are the game's. */
  lobbyControls?(table: PublicRecord<Options>, t: Language): APIComponentInContainer[];
  /** `table` is where the reader asked, of whatever game. */
  rules(options: Options, table: PublicRecord | null, reader: Reader): Book;
  /** The public message of a started game. */
  table(table: T, reader: Reader): Message;
  /** A seat's private message, in a game of turns, until it ends. */
  hand?(table: T, seat: number, state: HandState, reader: Reader): Message;
  /** What leads back to its running table, where that isn't My hand. */
  backButton?(tableId: string, t: Language): APIButtonComponentWithCustomId;
  /** The lasting messages that the game has had so far, before its ending. The count only grows. */
  readonly scores?: { count(table: T): number; notice(table: T, index: number, reader: Reader): Notice };
  summary(table: T, reader: Reader): Summary;
  /** Its part of what is left of a seat's hand at the end. */
  handSummary?(table: T, seat: number, reader: Reader): Summary;
  /** Its line in /gems, under the games and wins. */
  feats(figures: Feats, t: Language): string;
  /** How /replay's list tells one of its games: what was played, and perhaps the score. */
  caption(game: PublicRecord<Options>, t: Language): { title: string; score?: string };
  replay(game: PastGame<Options>, log: readonly LogEntry[], step: number, reader: Reader): Message;
}

export interface ShownGame<
  Options extends object = object,
  State extends object = object,
  T = Table,
> extends Game<Options, State> {
  readonly views: GameViews<Options, T>;
}
