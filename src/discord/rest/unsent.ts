import type { Message } from '../../views/components.js';
import type { Api } from './api.js';

/** Given as a function, it is rendered again if somebody is erased before it leaves. Else it is then not sent. */
export type Renderable<Content = Message> = Content | (() => Content);

/** What has been rendered, and may have to wait or be sent again. It never outlasts an erasure. */
export class Unsent<Content extends object | string = Message> {
  isStale: () => boolean;
  private content: Content | null;

  constructor(
    private readonly api: Api,
    private readonly source: Renderable<Content>,
    private readonly guildId?: string,
  ) {
    this.content = rendered(source);
    this.isStale = api.watchErasures(guildId);
  }

  /** What to send now; null if nothing is left that may be. */
  current(): Content | null {
    if (!this.isStale()) return this.content;
    this.isStale = this.api.watchErasures(this.guildId);
    return (this.content = typeof this.source === 'function' ? rendered(this.source) : null);
  }
}

function rendered<Content>(source: Renderable<Content>): Content {
  return typeof source === 'function' ? (source as () => Content)() : source;
}
