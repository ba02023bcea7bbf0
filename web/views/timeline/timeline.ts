import { html, type TemplateResult } from "lit-html";
import { live } from "lit-html/directives/live.js";
import type { FieldEvent } from "../dom.js";
import { iconButton } from "../icon-button.js";
import type { Player } from "./player.js";

const icons = {
  start: "M6 6v12M18 6l-8 6 8 6z",
  back: "M14.5 6l-6 6 6 6",
  play: "M8 5.5v13l10.5-6.5z",
  pause: "M8.5 6v12M15.5 6v12",
  replay: "M5 12a7 7 0 1 0 2.2-5.1L5 9M5 4.5V9h4.5",
  forward: "M9.5 6l6 6-6 6",
  end: "M18 6v12M6 6l8 6-8 6z",
} as const;

export interface Steps {
  captions: readonly string[] | undefined;
  /** False while `captions` are still those of the result before. */
  isCurrent: boolean;
  /** What to say while there are no captions. */
  waiting: string;
  /** Called before a button acts. */
  onUse(): void;
}

/** Play, step and scrub, with the current step's caption. */
export function timeline(
  player: Player,
  { captions, isCurrent, waiting, onUse }: Steps,
): TemplateResult {
  const isPlaying = player.isPlaying.value;
  const last = (captions?.length ?? 2) - 1;
  const time = Math.min(player.time.value, last);
  const step = Math.ceil(time);
  const isAtEnd = player.time.value === Infinity;
  const caption = captions?.[step] ?? waiting;
  const button = (name: string, icon: string, act: () => void, more = ""): TemplateResult =>
    iconButton(
      name,
      icon,
      (): void => {
        onUse();
        act();
      },
      { className: more },
    );
  const onKey = (event: KeyboardEvent): void => {
    const isForward = ["ArrowRight", "ArrowUp", "PageUp"].includes(event.key);
    if (isForward) player.seek(Math.floor(time) + 1);
    else if (["ArrowLeft", "ArrowDown", "PageDown"].includes(event.key)) player.back();
    else if (event.key !== " ") return;
    else if (isPlaying) player.pause();
    else player.play();
    event.preventDefault();
  };
  const stops = Array.from(
    { length: last + 1 },
    (_, i): TemplateResult => html`<i class=${i <= time ? "is-past" : ""}></i>`,
  );
  return html`<div class="cp-timeline" role="group" aria-label="Timeline" aria-busy=${!isCurrent && !waiting}>
    <div class="cp-transport">
      ${button("Show the input", icons.start, (): void => player.seek(0))}
      ${button("Previous step", icons.back, (): void => player.back())}
      ${
        isPlaying
          ? button("Pause", icons.pause, (): void => player.pause(), "cp-play")
          : button(
              "Play",
              isAtEnd ? icons.replay : icons.play,
              (): void => player.play(),
              "cp-play",
            )
      }
      ${button("Next step", icons.forward, (): void => player.forward())}
      ${button("Show the result", icons.end, (): void => player.seek(Infinity))}
    </div>
    <div class="cp-track">
      <div class="cp-stops" .style=${`--done: ${(100 * time) / last}%`}>${stops}</div>
      <input type="range" aria-label="Step" min="0" max=${last} step="0.01" .value=${live(String(time))}
        aria-valuetext="Step ${step} of ${last}. ${caption}" ?disabled=${!captions} @keydown=${onKey}
        @input=${({ target }: FieldEvent): void => player.seek(target.valueAsNumber)}>
    </div>
    <p class="cp-caption" aria-live=${isPlaying || isAtEnd ? "off" : "polite"} title=${caption}>${caption}</p>
  </div>`;
}
