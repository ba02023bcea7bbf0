import { html } from "lit-html";
import { keyed } from "lit-html/directives/keyed.js";

/** Copies `text`. Where that is forbidden, selects the box that shows it, in the same figure or dialog. */
export function copyButton(text: string, className: "primary" | "chip"): unknown {
  async function copy({ currentTarget }: Event): Promise<void> {
    const button = currentTarget as HTMLButtonElement;
    try {
      await navigator.clipboard.writeText(text);
      button.textContent = "Copied";
    } catch {
      const box = button.closest("figure, dialog")!.querySelector("pre, [readonly]")!;
      if (box instanceof HTMLPreElement) getSelection()?.selectAllChildren(box);
      else (box as HTMLInputElement).select();
      button.textContent = "Copy it by hand";
    }
  }
  // Another text has not been copied yet.
  return keyed(
    text,
    html`<button class=${className} ?autofocus=${className === "primary"} aria-live="polite" @click=${copy}>Copy</button>`,
  );
}
