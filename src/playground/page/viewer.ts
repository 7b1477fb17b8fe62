import { createContext } from 'preact';
import { useContext } from 'preact/hooks';
import type { Session } from './session.js';

/** The persona whose pane a component is in. */
export interface Viewer {
  readonly session: Session;
  /** Opens a channel in this pane, at a message if one is given. */
  readonly goTo: (channelId: string, messageId?: string) => void;
}

export const ViewerContext = createContext<Viewer | null>(null);

export function useViewer(): Viewer {
  const viewer = useContext(ViewerContext);
  if (!viewer) throw new Error('This component belongs in a pane');
  return viewer;
}
