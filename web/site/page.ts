// The script of Holdfast's own page. The address can configure it, and is never written to.
import "../holdfast.ts";
import { showLessonFrom } from "../lessons/address.ts";
import type { App } from "../shell/app.ts";
import { pastedFile } from "../shell/picker.ts";
import { loadTools } from "../shell/tools.ts";

const app = document.querySelector("holdfast-app") as App;

function followAddress(): void {
  const settings = new URLSearchParams(location.hash.slice(1));
  for (const name of ["example", "analysis", "options", "controls", "figures"]) {
    const value = settings.get(name);
    if (value === null) app.removeAttribute(name);
    else app.setAttribute(name, value);
  }
  const theme = settings.get("theme");
  document.documentElement.style.colorScheme = theme === "light" || theme === "dark" ? theme : "";
  showLessonFrom(settings, app);
}

followAddress();
addEventListener("hashchange", followAddress);
document.documentElement.classList.toggle("framed", self !== top);

// A file dropped beside the app would otherwise replace the page, and its results with it.
addEventListener("dragover", (event) => {
  if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
});
addEventListener("drop", (event) => {
  if (event.defaultPrevented || !event.dataTransfer?.files.length) return;
  event.preventDefault();
  if (!app.hidden) void app.open([...event.dataTransfer.files]);
});

addEventListener("paste", (event) => {
  const isTyping = (event.composedPath()[0] as Element).matches?.("input, textarea");
  const text = event.clipboardData?.getData("text") ?? "";
  if (!isTyping && !app.opened && !app.hidden && text.includes("\n")) void app.open([pastedFile(text, "table")]);
});

// Everything loads behind the first screen, so that using the page makes no request. A failure shows on first use.
addEventListener("load", async () => {
  await (await loadTools()).prepare();
  document.documentElement.dataset.ready = "";
});
