// The build puts this in place of vega-canvas, which looks for a document and so finds no canvas in a worker.
export const canvas = (width: number, height: number): OffscreenCanvas => new OffscreenCanvas(width, height);
export const image = (): null => null;
