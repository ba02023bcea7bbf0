// Every export of these modules is a query.
export * from "./compare.js";
export * from "./exports.js";
export * from "./hierarchy.js";
export * from "./plotting.js";
export * from "./profiles.js";
export * from "./result.js";
export * from "./rows.js";
export * from "./scores.js";
export * from "./table.js";
