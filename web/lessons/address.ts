import { html, nothing, render } from "lit";
import "./element.ts";
import "./links.ts";

const place = document.createElement("div");
place.tabIndex = -1;
place.style.outline = "none";

/** On Holdfast's own page, shows the lesson that the address names. The app is only hidden, so it keeps its data. */
export function showLessonFrom(settings: URLSearchParams, app: HTMLElement): void {
  const name = settings.get("lesson");
  const isFirstCall = !place.isConnected;
  if (isFirstCall) app.after(place);
  app.hidden = Boolean(name);
  // A frame shows only what its teacher chose.
  const links = self === top ? html`<holdfast-lesson-links current=${name}></holdfast-lesson-links>` : nothing;
  const lesson = html`<holdfast-lesson standalone name=${name} values=${settings.get("values") ?? nothing}
    parts=${settings.get("parts") ?? nothing}></holdfast-lesson>${links}`;
  render(name ? lesson : nothing, place);
  if (!name || isFirstCall) return;
  place.focus({ preventScroll: true });
  scrollTo(0, 0);
}
