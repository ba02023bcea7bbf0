import { html, nothing, type TemplateResult } from "lit-html";

/** A button that shows only `icon`, a path on a 24 by 24 grid. */
export function iconButton(
  name: string,
  icon: string,
  onClick: () => void,
  { className = "", isPressed }: { className?: string; isPressed?: boolean } = {},
): TemplateResult {
  return html`<button type="button" class="quiet cp-icon-button ${className}" title=${name}
    aria-label=${name} aria-pressed=${isPressed ?? nothing} @click=${onClick}
  ><svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d=${icon}></path></svg></button>`;
}
