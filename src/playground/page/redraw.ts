import { useLayoutEffect, useReducer } from 'preact/hooks';

/** Renders the component again at each such event. */
export function useRedrawOn(target: EventTarget, event: string): void {
  const [, redraw] = useReducer<number, Event>((count) => count + 1, 0);
  useLayoutEffect(() => {
    target.addEventListener(event, redraw);
    return () => target.removeEventListener(event, redraw);
  }, [target, event]);
}
