// What appears above the plot: a failure, a link that waits for a file, an action's notices.

import { html, nothing, type TemplateResult } from "lit-html";
import { retryButton } from "../../stage/waiting.js";
import type { Store } from "../../state/store.js";
import type { Opener } from "../opener.js";
import { icon } from "./icons.js";
import type { Panels } from "./panels.js";

type Message = TemplateResult | typeof nothing;

export function action(label: string, onClick: () => void): TemplateResult {
  return html`<button class="chip" @click=${onClick}>${label}</button>`;
}

export function message(kind: string, content: unknown, dismiss: () => void): TemplateResult {
  return html`<div class="message ${kind}">
    <div class="row">${content}</div>
    <button class="quiet" aria-label="Dismiss" @click=${dismiss}>${icon("close")}</button>
  </div>`;
}

function failure(store: Store, panels: Panels): Message {
  const [error, aside] = [store.error.value, store.setAside.value];
  const again = store.canRetry.value ? retryButton(error, (): void => store.retry()) : nothing;
  if (!error && !aside) {
    if (again === nothing) return nothing;
    return html`<p class="message note row">These settings have no result yet.${again}</p>`;
  }
  const adjust = (): void => {
    store.takeUp();
    panels.open.value = "Data";
  };
  const name = aside && html`<strong>${aside.source.name}</strong>`;
  return message(
    error ? "error" : "note",
    html`${
      error
        ? html`<p role="alert">${name ? html`${name}: ` : nothing}${error.message}</p>`
        : html`<p>Work on ${name} was cancelled.</p>`
    }
    ${again}
    ${aside ? action("Adjust its settings", adjust) : nothing}`,
    (): void => {
      store.error.value = store.setAside.value = undefined;
    },
  );
}

function waitingLink(opener: Opener): Message {
  if (!opener.waitingLink.value) return nothing;
  return message(
    "note",
    html`<p>This link holds settings and no data. They will be used for the next file you open.</p>
      ${action("Use them now", (): void => opener.applyLink())}`,
    (): void => opener.dismissLink(),
  );
}

function notices(store: Store): Message {
  const texts = store.notices.value.map(({ message }): TemplateResult => html`<p>${message}</p>`);
  return texts.length === 0 ? nothing : message("note", texts, (): void => store.notify([]));
}

export function messages(store: Store, opener: Opener, panels: Panels): TemplateResult {
  return html`${failure(store, panels)}
    <div aria-live="polite">${waitingLink(opener)}${notices(store)}</div>`;
}
