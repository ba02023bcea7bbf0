// The controls for how the result is looked at.
import { type Signal, signal } from "@preact/signals-core";
import { html, nothing, type TemplateResult } from "lit-html";
import type { Outline } from "../model/outline.js";
import type { Picture } from "../model/picture.js";
import type { ColumnRole } from "../model/table.js";
import type { Store } from "../state/store.js";
import type { View } from "../state/view.js";
import { hasColumn } from "./plotted.js";

type Choice = readonly [value: string, text: string];

const plottable: readonly ColumnRole[] = ["number", "category", "date", "latitude", "longitude"];
/** Keeps a column's name apart from the other choices' values. */
const columnMark = ":";

function columnChoices(outline: Outline | undefined, roles?: readonly ColumnRole[]): Choice[] {
  return (outline?.columns ?? [])
    .filter(({ role }): boolean => roles?.includes(role) ?? true)
    .map(({ name }): Choice => [columnMark + name, name]);
}

/** A menu whose options, of which there may be thousands, are made again only for a new `key`. */
function menuMaker(
  name: string,
): (
  key: unknown,
  choices: () => Choice[],
  value: string,
  onChange: (value: string) => void,
) => TemplateResult {
  const select = document.createElement("select");
  let madeFor: unknown = select;
  select.ariaLabel = name;
  return (key, choices, value, onChange): TemplateResult => {
    if (key !== madeFor) {
      select.replaceChildren();
      for (const [option, text] of choices()) select.add(new Option(text, option));
    }
    madeFor = key;
    select.value = value;
    select.onchange = (): void => onChange(select.value);
    return html`<label><span class="muted">${name}</span>${select}</label>`;
  };
}

export function createToolbar(
  store: Store,
): (picture: Picture | undefined, showsCentres: boolean) => TemplateResult {
  const isOpen: Signal<boolean> = signal(false);
  const [layoutMenu, xMenu, yMenu, colourMenu, labelMenu] = [
    "Axes",
    "Across",
    "Up",
    "Colour by",
    "Label by",
  ].map(menuMaker);
  const nameIn = (value: string): string | undefined =>
    value.startsWith(columnMark) ? value.slice(1) : undefined;

  /** Those on show, if they are columns, or else the first that were clustered. */
  function firstPair(picture: Picture | undefined): View["axes"] {
    const outcome = store.outcome.peek();
    const usable = columnChoices(outcome?.outline, plottable).map(([, name]): string => name);
    const wanted = [
      picture?.x.title,
      picture?.y.title,
      ...(outcome?.cut.settings.columns ?? []).slice(0, 9),
      ...usable.slice(0, 2),
    ];
    const [x, y = x] = new Set(wanted.filter((name): boolean => usable.includes(name!)));
    return [x!, y!];
  }

  function toggle(
    name: string,
    key: "edges" | "numbers" | "centres",
    isOn: boolean,
  ): TemplateResult {
    const flip = (): void => store.setView({ [key]: !isOn });
    return html`<button type="button" class="quiet chip" aria-pressed=${isOn} @click=${flip}>${name}</button>`;
  }

  return (picture, showsCentres): TemplateResult => {
    const outcome = store.outcome.value;
    const outline = outcome?.outline;
    const { axes, colourBy, labelBy, edges = true, numbers = true } = store.view.value;
    const pair =
      typeof axes === "object" && axes.every((name): boolean => hasColumn(outcome, name)) && axes;
    const usable = (): Choice[] => columnChoices(outline, plottable);
    const layouts = (): Choice[] => [
      ["", "Automatic"],
      ...(usable().length > 0 ? [["columns", "Two columns"] as const] : []),
      ["projection", "Projection"],
      ["tree", "Tree"],
    ];
    const marked = (name: unknown): string => (hasColumn(outcome, name) ? columnMark + name : "");
    const setLayout = (value: string): void =>
      store.setView({
        axes: value === "columns" ? firstPair(picture) : (value as "tree") || undefined,
      });
    return html`<div class="cp-toolbar ${isOpen.value ? "is-open" : ""}" role="group" aria-label="View">
      <button type="button" class="quiet chip cp-opener" aria-expanded=${isOpen.value}
        @click=${(): void => {
          isOpen.value = !isOpen.value;
        }}>View</button>
      <div class="cp-choices">
        ${layoutMenu!(outline, layouts, pair ? "columns" : typeof axes === "string" ? axes : "", setLayout)}
        ${
          pair
            ? [
                xMenu!(outline, usable, marked(pair[0]), (value): void =>
                  store.setView({ axes: [nameIn(value)!, pair[1]] }),
                ),
                yMenu!(outline, usable, marked(pair[1]), (value): void =>
                  store.setView({ axes: [pair[0], nameIn(value)!] }),
                ),
              ]
            : nothing
        }
        ${colourMenu!(
          outline,
          (): Choice[] => [["", "Cluster"], ...columnChoices(outline)],
          marked(colourBy),
          (value): void => store.setView({ colourBy: nameIn(value) }),
        )}
        ${labelMenu!(
          outline,
          (): Choice[] => [["", "Nothing"], ["row", "Row number"], ...columnChoices(outline)],
          labelBy === true ? "row" : marked(labelBy),
          (value): void => store.setView({ labelBy: value === "row" || nameIn(value) }),
        )}
        <div class="cp-toggles">
          ${toggle("Edges", "edges", edges)}${toggle("Numbers", "numbers", numbers)}
          ${picture?.kind === "tree" ? nothing : toggle("Centres", "centres", showsCentres)}
        </div>
      </div>
    </div>`;
  };
}
