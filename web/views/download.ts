const types: Record<string, string> = {
  csv: "text/csv",
  svg: "image/svg+xml",
  html: "text/html",
  zip: "application/zip",
};

export function download(name: string, contents: BlobPart): void {
  // Without a type that matches, a browser may add an extension of its own.
  const type =
    contents instanceof Blob ? contents.type : (types[name.replace(/.*\./, "")] ?? "application/octet-stream");
  const href = URL.createObjectURL(new Blob([contents], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** At three times the size, which is about 300 dots an inch in print. */
export async function pngOf(svg: string): Promise<Blob> {
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  await image.decode();
  const canvas = new OffscreenCanvas(3 * image.width, 3 * image.height);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}
