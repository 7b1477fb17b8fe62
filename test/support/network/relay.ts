import { once } from 'node:events';
import { connect, createServer, type AddressInfo, type Socket } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';

export interface Distance {
  readonly roundTrip?: number;
  /** It closes a connection that has been idle for so long. */
  readonly idleLife?: number;
}

/** How a connection dies: with both ends told, with a reset for the next request, or in silence. */
export type Death = 'closed' | 'reset' | 'silent';

/** TCP's and TLS's. */
const HANDSHAKES = 2;

/** The way to a loopback port, as long and as unreliable as the internet. */
export class Relay {
  opened = 0;
  private readonly links = new Set<{ near: Socket; death: Death | null }>();
  private readonly server = createServer({ noDelay: true }, (near) => this.link(near));

  static async start(port: number, distance: Distance = {}): Promise<Relay> {
    const relay = new Relay(port, distance);
    await once(relay.server.listen(0, '127.0.0.1'), 'listening');
    return relay;
  }

  private constructor(
    private readonly port: number,
    private readonly distance: Distance,
  ) {}

  get apiUrl(): string {
    return `http://127.0.0.1:${(this.server.address() as AddressInfo).port}/api`;
  }

  /** Every connection that is open now. */
  kill(death: Death): void {
    for (const link of this.links) {
      link.death = death;
      if (death === 'closed') link.near.destroy();
    }
  }

  close(): void {
    this.kill('closed');
    this.server.close();
  }

  private link(near: Socket): void {
    const { roundTrip = 0, idleLife = 0 } = this.distance;
    const far = connect({ port: this.port, host: '127.0.0.1', noDelay: true });
    const link = { near, death: null as Death | null };
    const readyAt = performance.now() + HANDSHAKES * roundTrip;
    this.opened++;
    this.links.add(link);
    near.setTimeout(idleLife, () => near.destroy());
    near.on('close', () => this.links.delete(link));
    for (const [from, to] of [
      [near, far],
      [far, near],
    ] as const) {
      let last = Promise.resolve();
      const later = (act: () => void): void => {
        const dueAt = Math.max(readyAt, performance.now()) + roundTrip / 2;
        last = last.then(() => sleep(Math.max(0, Math.ceil(dueAt - performance.now())))).then(act);
      };
      from.on('error', () => from.destroy()).on('close', () => later(() => to.destroy()));
      from.on('data', (chunk) => {
        if (link.death === 'reset') near.resetAndDestroy();
        else if (!link.death) later(() => to.write(chunk));
      });
    }
  }
}
