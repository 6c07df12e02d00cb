// The site loads in parts, as classic scripts: unlike modules, these need no CORS headers from the host when they
// serve another origin or a sandboxed frame. A part hands over its value on its own script element.

// Known only while the script first runs, which is why each entry point imports this file.
const base = (document.currentScript as HTMLScriptElement | null)?.src;

/** The single file holds each part as text, so that the browser need not compile them all in one step as it opens. */
function addressOf(file: string): string {
  const text = document.getElementById(file)?.textContent;
  return text ? URL.createObjectURL(new Blob([text], { type: "text/javascript" })) : new URL(file, base).href;
}

export function loadPart(file: string): Promise<unknown> {
  return new Promise((resolve, reject) => {
    const script: HTMLScriptElement & { holdfastPart?: unknown } = document.createElement("script");
    script.src = addressOf(file);
    script.onload = () => resolve(script.holdfastPart);
    script.onerror = () =>
      reject(new Error("Part of Holdfast did not load. Check the connection and reload the page."));
    document.head.append(script);
  });
}
