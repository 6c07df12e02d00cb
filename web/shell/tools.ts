type Tools = typeof import("../workspace/tools.ts").default;

/** Defines the elements that analyse and draw. On the site they are a part of their own, which arrives later. */
export const loadTools = async (): Promise<Tools> => (await import("../workspace/tools.ts")).default;
