// The table as it was read, with every guess open to change.

import type { ReadonlySignal } from "@preact/signals-core";
import { html, nothing, type TemplateResult } from "lit-html";
import { plural } from "../../model/format.js";
import { dataParameters } from "../../model/options.js";
import type { TableOverview } from "../../model/table-overview.js";
import { relevantCut } from "../../stage/controls.js";
import type { Asked } from "../../state/follow.js";
import type { Store } from "../../state/store.js";
import { keepDrawn } from "../../views/dom.js";
import { parameterField } from "../../views/parameter-field.js";
import { ColumnList } from "./data/column-list.js";
import { joinSection } from "./data/join.js";
import { preview } from "./data/preview.js";
import { readingSection, sheetField } from "./data/reading.js";
import "./data/data.css";

const previewRows = 6;

function dataOptions(store: Store, overview: TableOverview | undefined): unknown {
  const given = store.chosen.value?.settings ?? {};
  const resolved = relevantCut(store)?.settings;
  const metric = given.metric ?? resolved?.metric ?? "";
  const applies: Record<string, boolean> = {
    metric: !overview?.reading.baskets,
    scale: !["haversine", "hamming", "jaccard", "gower", "precomputed", "mahalanobis"].includes(
      metric,
    ),
    missing: true,
    minCoverage: ["hamming", "gower"].includes(metric),
  };
  return dataParameters.map((parameter): unknown => {
    const { name } = parameter;
    if (!applies[name] && (given[name] === undefined || !(name in applies))) return nothing;
    return parameterField(parameter, {
      given: given[name],
      resolved: resolved?.[name] ?? (name === "minCoverage" ? 0.5 : undefined),
      onChange: (value): void => store.set({ [name]: value }),
    });
  });
}

export function mount(host: HTMLElement, store: Store): () => void {
  const asked: ReadonlySignal<Asked<TableOverview>> = store.follow(
    "overview",
    (): [] => [],
    "chosen",
  );
  const rows = Array.from({ length: previewRows }, (_, row): number => row);
  const cells = store.follow("cells", (): [number[]] => [rows], "source");
  const columns = new ColumnList(store);

  function content(): TemplateResult {
    const source = store.chosen.value?.source;
    if (!source) return html`<p class="muted">Open a file to see its columns.</p>`;
    const { answer, previous, error } = asked.value;
    const overview = answer ?? previous;
    const hasColumns = overview && !overview.reading.baskets;
    const size =
      overview &&
      (hasColumns
        ? `${plural(overview.rowCount, "row")}, ${plural(overview.columns.length, "column")}`
        : plural(overview.rowCount, "basket"));
    return html`<div class="stack data-panel" aria-busy=${!answer && !error}>
      <div>
        <h3 class="file-name">${source.name}</h3>
        <p class="muted small">${size ?? (error ? "Could not be read this way" : "Reading…")}</p>
      </div>
      ${sheetField(store, overview?.reading)}
      ${hasColumns ? columns.template(overview) : nothing}
      <div class="field data-options" ?hidden=${!overview}>${dataOptions(store, overview)}</div>
      ${overview && cells.value.answer ? preview(overview, cells.value.answer.slice(0, overview.rowCount)) : nothing}
      ${readingSection(store, overview?.reading, !!error && !overview)}
      ${overview ? joinSection(store, overview) : nothing}
    </div>`;
  }

  return keepDrawn(host, content);
}
