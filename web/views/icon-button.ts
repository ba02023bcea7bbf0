import { html, nothing, type TemplateResult } from "lit-html";

/** `path` is on a 24 by 24 grid. */
export function pathIcon(path: string): TemplateResult {
  return html`<svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d=${path}></path></svg>`;
}

export function iconButton(
  name: string,
  path: string,
  onClick: () => void,
  { className = "", isPressed }: { className?: string; isPressed?: boolean } = {},
): TemplateResult {
  return html`<button type="button" class="quiet cp-icon-button ${className}" title=${name}
    aria-label=${name} aria-pressed=${isPressed ?? nothing} @click=${onClick}>${pathIcon(path)}</button>`;
}
