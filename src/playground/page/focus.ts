import type { RefObject } from 'preact';
import { useLayoutEffect } from 'preact/hooks';

const CONTROLS = '.stack :is(button, a)';

/** Where the keyboard was, in terms that outlast the element. */
interface Focus {
  readonly control: HTMLElement;
  readonly message: Element;
  readonly label: string;
  readonly index: number;
}

/**
 * An edit may replace or disable the control that has the focus, and the bot may post its message anew. The focus
 * then goes to the control's successor, as soon as there is one that can be used.
 */
export function useKeptFocus(feed: RefObject<HTMLElement | null>): void {
  useLayoutEffect(() => {
    const element = feed.current;
    if (!element) return;
    let place: Focus | null = null;

    const note = ({ target, type }: Event): void => {
      const control = (target as Element).closest<HTMLElement>(CONTROLS);
      const message = control && element.contains(control) && control.closest('article');
      if (message)
        place = { control, message, label: labelOf(control), index: controlsIn(message).indexOf(control) };
      // A choice in an open menu leaves the focus on that menu.
      else if (type === 'focusin' || !(target as Element).closest('.select')) place = null;
    };
    const edits = new MutationObserver(() => {
      const { activeElement, body } = document;
      if (!place || (activeElement !== body && isUsable(place.control))) return;
      const heir = successor(place, element);
      if (heir && isUsable(heir)) heir.focus({ preventScroll: true });
    });

    for (const type of ['focusin', 'pointerdown']) document.addEventListener(type, note);
    edits.observe(element, { subtree: true, childList: true, attributeFilter: ['disabled'] });
    return () => {
      for (const type of ['focusin', 'pointerdown']) document.removeEventListener(type, note);
      edits.disconnect();
    };
  }, []);
}

/** One of the same name, which is waited for while it is disabled; or else the only one of its style, or the one in its place. */
function successor({ control, message, label, index }: Focus, feed: Element): HTMLElement | undefined {
  if (control.isConnected) return control;
  const controls = controlsIn(message.isConnected ? message : feed);
  const namesake = controls.findLast((it) => labelOf(it) === label);
  if (namesake || !message.isConnected) return namesake;
  const alike = controls.filter((it) => it.className === control.className);
  return alike.length === 1 ? alike[0] : (controls[index] ?? controls.at(-1));
}

/** A menu's text changes with what it is waiting for, so all menus have one name. */
function labelOf(control: HTMLElement): string {
  return control.role ?? control.textContent ?? '';
}

function controlsIn(parent: Element): HTMLElement[] {
  return [...parent.querySelectorAll<HTMLElement>(CONTROLS)];
}

function isUsable(control: HTMLElement): boolean {
  return control.isConnected && !control.matches(':disabled');
}
