import { html, render, type TemplateResult } from "lit-html";
import { icon } from "./icons.js";

/** A modal dialog that removes itself when it closes. */
export function showDialog(title: string, content: TemplateResult): HTMLDialogElement {
  const dialog = document.body.appendChild(document.createElement("dialog"));
  dialog.setAttribute("aria-label", title);
  dialog.setAttribute("closedby", "any");
  dialog.addEventListener("close", (): void => dialog.remove());
  render(
    html`<div class="dialog-head">
        <h2>${title}</h2>
        <button class="quiet" aria-label="Close" @click=${(): void => dialog.close()}>
          ${icon("close")}
        </button>
      </div>
      <div class="stack">${content}</div>`,
    dialog,
  );
  dialog.showModal();
  return dialog;
}
