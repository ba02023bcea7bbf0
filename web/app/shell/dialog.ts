import { html, render, type TemplateResult } from "lit-html";
import { icon } from "../../views/icons.js";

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

/** Copies the dialog's box that `selector` finds, or leaves it selected where that is forbidden. */
export function copyButton(selector: "input" | "textarea"): TemplateResult {
  async function copy({ currentTarget }: Event): Promise<void> {
    const button = currentTarget as HTMLButtonElement;
    const box = button.closest("dialog")!.querySelector(selector)!;
    box.select();
    try {
      await navigator.clipboard.writeText(box.value);
      button.textContent = "Copied";
    } catch {
      button.textContent = "Copy it by hand";
    }
  }
  return html`<button class="primary" autofocus aria-live="polite" @click=${copy}>Copy</button>`;
}
