// The build provides these modules; see wasm/tools/bundle.ts.
declare module "embedded:worker" {
  const script: string;
  export default script;
}
declare module "embedded:*" {
  const assets: { glue: string; gzippedWasm: string };
  export default assets;
}
