import { createContext } from 'preact';
import { useContext } from 'preact/hooks';
import type { Session } from './session.js';

/** The persona whose pane a component is in. */
export interface Viewer {
  readonly session: Session;
  /** Opens a channel in this pane, at a message if one is given. Another place opens in all panes. */
  readonly goTo: (channelId: string, messageId?: string, placeId?: string) => void;
  /** Scrolls to a message, unless the persona has gone to another channel. */
  readonly scrollTo: (messageId: string) => void;
  /** Adds the application to the persona's account, or the bot to their server, and says how that went. */
  readonly add: (kind: 'install' | 'add-bot') => void;
}

export const ViewerContext = createContext<Viewer | null>(null);

export function useViewer(): Viewer {
  const viewer = useContext(ViewerContext);
  if (!viewer) throw new Error('This component belongs in a pane');
  return viewer;
}
