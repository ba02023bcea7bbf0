// The queries behind a plot. The widget has no others, and the page loads the rest on demand.
export * from "./clustering.js";
export * from "./continuity.js";
export * from "./picture.js";
