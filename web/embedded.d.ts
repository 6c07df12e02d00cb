// The build provides this module; see build.ts.
declare module "examples:data" {
  /** The text of each file in examples/data, by name. */
  const files: Record<string, string>;
  export default files;
}

declare module "vega-statistics" {
  export function quantileNormal(p: number): number;
}
