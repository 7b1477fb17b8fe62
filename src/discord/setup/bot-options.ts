import type { APIApplication } from 'discord.js';
import type { Logger } from 'pino';
import type { Clock } from '../../lib/clock.js';
import type { HostError } from '../../lib/host-error.js';
import type { JobProcess } from '../../lib/job-process.js';
import type { Random } from '../../lib/random.js';
import type { Store } from '../../store/store.js';
import type { HostLinks } from '../interactions/app.js';
import type { Meter } from '../rest/api.js';
import type { Network } from '../rest/proxy.js';

export interface Shards {
  readonly ids: readonly number[];
  readonly total: number;
}

export interface BotOptions extends Network {
  readonly token: string;
  /** Keeps connections open while nobody plays. A Discord on the same machine needs none. */
  readonly keepWarm?: boolean;
  /** Unset, this process runs every shard that Discord recommends. */
  readonly shards?: Shards;
  /** Opened, and later closed, by the caller. */
  readonly store: Store;
  readonly log: Logger;
  readonly meter?: Meter;
  readonly links?: HostLinks;
  /** The folder of the catalogues, if it isn't the package's own. */
  readonly locales?: string;
  /** It must never jump. Dates are learnt from Discord. */
  readonly clock?: Clock;
  /** Times the gateway's sockets. By default real time, whatever `clock` is. */
  readonly networkClock?: Clock;
  readonly random?: Random;
  /** For bots that start one after another in one process. Unset, it starts and stops its own. */
  readonly processes?: { readonly thinking: JobProcess; readonly painting: JobProcess };
}

/** A bot that is connected, and has had one try at registering its commands. */
export interface Bot {
  readonly inviteUrl: string;
  /** Resolves once Discord has said what is set in the developer portal. */
  readonly application: Promise<APIApplication>;
  /** Settles when the card faces are uploaded, or have failed to be. The bot plays without them. */
  readonly cardFaces: Promise<void>;
  /** Resolves if Discord ends the connection for good. */
  readonly fatal: Promise<HostError>;
  liveTables(): number;
  /** Whether every shard is connected right now. */
  connected(): boolean;
  /** Requests, thoughts and drawings that have begun and not ended. */
  inFlight(): number;
  /** Finishes what is in flight, for 4 s at most, and disconnects. */
  stop(): Promise<void>;
}
