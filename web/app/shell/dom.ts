import { keepDrawn } from "../../views/dom.js";

/** One of the places that index.html lays out. */
export function part(id: string): HTMLElement {
  return document.getElementById(id)!;
}

/** Keeps a place drawn from the signals that `template` reads. */
export function draw(id: string, template: () => unknown): void {
  keepDrawn(part(id), template);
}

/** Whether keys and pastes belong to a text box or a dialog, and not to the page. */
export function isTyping({ target }: Event): boolean {
  const boxes = 'dialog, textarea, input:not([type="range"], [type="checkbox"], [type="radio"])';
  return target instanceof Element && target.closest(boxes) !== null;
}
