export * from "./audit/index.ts";
export * from "./consensus/index.ts";
export * from "./inspect/index.ts";
export * from "./markers/index.ts";
export * from "./opinions/index.ts";
export * from "./sources/index.ts";
export * from "./stability/index.ts";
export * from "./variance/index.ts";
