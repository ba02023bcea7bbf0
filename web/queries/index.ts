// Every export of these modules is a query.
export * from "./clustering.js";
export * from "./compare.js";
export * from "./continuity.js";
export * from "./exports.js";
export * from "./hierarchy.js";
export * from "./picture.js";
export * from "./profiles.js";
export * from "./result.js";
export * from "./rows.js";
export * from "./scores.js";
export * from "./table.js";
