import { CoppicePlot } from "./element.js";

customElements.define("coppice-plot", CoppicePlot);
