import { effect } from "@preact/signals-core";
import { render } from "lit-html";

export function div(className: string, ...children: (Node | string)[]): HTMLElement {
  const made = document.createElement("div");
  made.className = className;
  made.append(...children);
  return made;
}

/** Keeps `host` drawn from the signals that `view` reads. Returns what stops that. */
export function keepDrawn(host: HTMLElement, view: () => unknown): () => void {
  return effect((): void => void render(view(), host));
}

/** An event of a form control. */
export type FieldEvent = Event & { target: HTMLInputElement };
