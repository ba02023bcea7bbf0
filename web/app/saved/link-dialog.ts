import { html } from "lit-html";
import type { Store } from "../../state/store.js";
import { sampleNamed } from "../samples.js";
import { copyButton } from "../shell/copy-button.js";
import { showDialog } from "../shell/dialog.js";
import { printLink } from "./link.js";

export function showLink(store: Store): void {
  const { source, settings } = store.chosen.peek()!;
  const sample = sampleNamed(source.sample);
  const link = printLink({ sample, settings, read: source.read ?? {}, view: store.view.peek() });
  const address = new URL(link, location.href).href;

  showDialog(
    "Link to these settings",
    html`<p class="muted">
        ${
          sample
            ? "It opens this sample with these settings."
            : "It holds the settings, column names included, and none of your rows. Whoever opens it brings their own file."
        }
        For names and cuts made by hand, save the analysis.
      </p>
      <div class="row">
        <input class="grow" readonly aria-label="Link" .value=${address} />
        ${copyButton(address, "primary")}
      </div>`,
  );
}
