import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";

const beside = (name: string): string => readFileSync(new URL(name, import.meta.url), "utf8");

/** The policy's name for one inline script or style. */
export const inlineSource = (text: string): string => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;

export interface Scripts {
  /** The element that starts the page. */
  element: string;
  /** What the policy must allow for it, and for workers. */
  sources: string;
  workerSources: string;
}

/** The page's HTML. Its policy lets the page and its workers make no connection, and run only their own code. */
export function pageHtml({ element, sources, workerSources }: Scripts, version: string): string {
  const style = beside("page.css");
  const icon = `data:image/svg+xml,${encodeURIComponent(beside("icon.svg").trim())}`;
  const policy = [
    "default-src 'none'",
    "connect-src 'none'",
    `script-src ${sources} blob: 'wasm-unsafe-eval'`,
    `worker-src ${workerSources}`,
    `style-src ${inlineSource(style)}`,
    "img-src data: blob:",
    "base-uri 'none'",
    "form-action 'none'",
  ];
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy.join("; ")}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="referrer" content="no-referrer">
<meta name="description" content="Test whether your samples form groups, how many, and how well they hold. Your data stay in your browser.">
<title>Holdfast: are the groups in your data real?</title>
<link rel="icon" href="${icon}">
<style>${style}</style>
</head>
<body>
<header>
<h1><img src="${icon}" alt="" width="24" height="24">Holdfast</h1>
<p>Your data never leave this computer</p>
</header>
<main>
<holdfast-app standalone></holdfast-app>
<noscript>Holdfast computes in your browser, so it needs JavaScript.</noscript>
</main>
<footer>
<details>
<summary>Holdfast ${version} · MIT licence · How your data stay private</summary>
<p>This page's Content Security Policy tells your browser to refuse every network connection from it, including from
the workers that do the analysis. To check, open the browser's Network panel, or disconnect once the page has loaded:
everything still works.</p>
<p>Your files and results are held in memory only, and are gone when you close the tab. A report holds sample and
feature names. A saved analysis holds your whole table, so keep it as you keep the original.</p>
</details>
</footer>
${element}
</body>
</html>
`;
}
