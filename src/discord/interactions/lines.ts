// What a feature adds to the screens that all share. Each screen asks the features in the order of their list.
import type { APIButtonComponent, APIComponentInContainer } from 'discord-api-types/v10';
import type { Language } from '../../language/language.js';
import type { Clock } from '../../lib/clock.js';
import type { SettingsChange } from '../../store/clubs/settings.js';
import type { Store } from '../../store/store.js';
import type { Option, OptionValue } from '../../tables/options.js';
import type { Call, PublicRecord, TableRecord } from '../../tables/record.js';
import type { CallLines } from '../../views/calls.js';
import type { Message, Optional } from '../../views/components.js';
import type { EndingLines } from '../../views/ending.js';
import type { Offer, PastGame, Reader } from '../../views/game-views.js';
import type { ChannelAccess } from '../gateway/channel-access.js';
import type { Channels } from '../rest/channels.js';
import type { Readers } from './readers.js';

/** What a screen is written with. */
export interface Writing {
  readonly store: Store;
  readonly clock: Clock;
  readonly reader: Reader;
  /** False where tokens are all that works, so that what needs the bot isn't offered. */
  readonly hasBot: boolean;
}

/** /settings also tells what Discord refuses, which only a running bot knows. */
export interface SettingsWriting extends Writing {
  readonly readers: Readers;
  readonly channels: Channels;
  readonly access: ChannelAccess;
  readonly sight: { sees(channelId: string): boolean };
  running<State>(type: new (...args: never[]) => State): State;
}

export interface Lines {
  /** Under its players. */
  lobby?(table: PublicRecord, writing: Writing): Optional<string>;
  /** Buttons for whoever finds nobody at a table: in a lobby, and on the line that is left when it expires. */
  nobodyAround?(table: PublicRecord, writing: Writing): APIButtonComponent[];
  call?(table: PublicRecord, call: Call, writing: Writing): CallLines | null;
  ending?(game: TableRecord, writing: Writing): EndingLines;
  /** For the result of a private round, which has no ending. */
  roundResult?(round: TableRecord, writing: Writing): string[];
  /** Wherever an ended game is shown again. */
  pastGame?(game: TableRecord, viewerId: string, writing: Writing): PastGameLines;
  /** In the question before a seat leaves or stops a game, which would then end as foreseen. */
  conceding?(foreseen: TableRecord, seat: number, writing: Writing): ConcedingLines;
  profile?(guildId: string, userId: string, writing: Writing, viewerId: string): ProfileLine[];
  /**
   * Its buttons in the welcome and in /play, after the games'. A welcome is everybody's and stays for ever, so they
   * hold nothing that dates, and their handlers answer privately.
   */
  play?(guildId: string, writing: Writing): APIButtonComponent[];
  /** Its buttons in the welcome alone, in a row under those: what a manager may turn on. */
  welcome?(writing: Writing): APIButtonComponent[];
  /** Its buttons on a game's page of /play, under those that open a table. */
  gamePage?(kind: string, t: Language): APIButtonComponent[];
  /** Its buttons on the first page of a game's rules. */
  rulesPage?(kind: string, t: Language): APIButtonComponent[];
  /** Its buttons on the page of /help that says what is stored. */
  privacyPage?(t: Language): APIButtonComponent[];
  /** The buttons in /play that open its own pages, in place of /play. */
  pages?(t: Language): APIButtonComponent[];
  /** Likewise on a board. */
  boardPages?(t: Language): APIButtonComponent[];
  /** A button for the foot of the private answer to a press on that message. */
  wayBack?(pressed: Message, answer: Message, t: Language, hasBot: boolean): APIButtonComponent | null;
  /** In /games and /play, among the member's own tables. */
  waiting?(guildId: string, userId: string, writing: Writing): WaitingEntry[];
  /** The member's private rounds that can go on. /games, /play and their game's `hand` command lead back to them. */
  putDown?(guildId: string, userId: string, writing: Writing): PutDownRound[];
  settings?(guildId: string, writing: SettingsWriting): SettingsSection;
  help?(offer: Offer): HelpEntry[];
}

export interface PastGameLines extends Partial<Pick<PastGame, 'occasion' | 'overruled' | 'buttons'>> {
  /** Why the viewer may not see its cards. */
  readonly secret?: string;
}

export interface ConcedingLines {
  /** What a loss would take from them. */
  readonly costs?: readonly Optional<string>[];
  readonly smallPrint?: string;
}

/** Something other than a table that a member is part of. */
export type WaitingEntry = {
  /** `awaiting` if it can't go on until they act. */
  readonly group: 'awaiting' | 'own';
  readonly text: string;
  readonly deadline: number | null;
} & (
  | {
      /** It works in any channel. */
      readonly button: APIButtonComponent;
    }
  | {
      readonly link: string;
      /** Takes the link's place in that channel. */
      readonly act?: { readonly channelId: string; readonly button: APIButtonComponent };
    }
);

export interface PutDownRound {
  readonly kind: string;
  /** What tells it from the member's other games. */
  readonly text: string;
  readonly deadline: number;
  /** The `custom_id` that answers with its hand, in any channel. */
  readonly opensWith: string;
  hand(): Message;
}

export interface ProfileLine {
  readonly text: string;
  /** Puts it under that game, and not at the top. */
  readonly kind?: string;
  /** For the foot of the profile. */
  readonly button?: APIButtonComponent;
}

/** A setting that is chosen from a menu. */
export interface SettingsField extends Pick<Option, 'choices' | 'label'> {
  readonly name: string;
  readonly value: OptionValue;
  set(value: OptionValue): SettingsChange;
}

export interface SettingsSection {
  readonly name: string;
  readonly title: string;
  /** For the first page, before its fields. */
  readonly summary?: readonly string[];
  /** What a manager must mend. The first page has them too. */
  readonly warnings?: readonly string[];
  /** The `custom_id` that opens it, if it draws its own page from here on. */
  readonly opensWith?: string;
  readonly introduction?: string;
  /** Above its fields. */
  readonly controls?: readonly APIComponentInContainer[];
  readonly fields?: readonly SettingsField[];
  /** Beside Back. */
  readonly buttons?: readonly Optional<APIButtonComponent>[];
}

export interface HelpEntry {
  readonly page: 'games' | 'commands' | 'between' | 'alone';
  /** The commands that the text describes. Without any, it is a paragraph of its own. */
  readonly commands?: readonly string[];
  /** It is left out where there is no such thing. */
  readonly needs?: 'server' | 'bot';
  readonly text: string;
}
