import { css, html, LitElement, nothing, type PropertyValues, type TemplateResult } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { InputError } from "../../wasm/src/errors.ts";
import { listed } from "../../wasm/src/format.ts";
import { announce, define, messageOf } from "../elements.ts";
import { Newest, type Settled } from "../newest.ts";
import { basics } from "../styles.ts";
import "../views/figure.ts";
import { type ShownFigure, shownFigure } from "../views/shown.ts";
import { isLessonName, titles } from "./catalogue.ts";
import { experiment, type Outcome } from "./experiment.ts";
import type { Lesson, Reading, Slider } from "./lesson.ts";
import "./question.ts";
import { lessons } from "./topics/all.ts";
import { startingValues, type Values } from "./values.ts";

const allParts = ["title", "text", "steps", "sliders", "reading", "charts", "question"] as const;
type Part = (typeof allParts)[number];

function partsIn(attribute: string | undefined): readonly string[] {
  const parts = attribute?.match(/\S+/g) ?? allParts;
  const unknown = parts.find((part) => !allParts.includes(part as Part));
  if (unknown) throw new InputError(`A lesson has no part "${unknown}". It has ${listed(allParts)}.`);
  return parts;
}

/** A lesson's text, sliders, reading, charts and question. Announces `holdfast-result`. */
export class LessonBody extends LitElement {
  static override properties = {
    ...Object.fromEntries(["name", "values", "parts"].map((name) => [name, { attribute: false }])),
    ...Object.fromEntries(["positions", "reading", "isBusy", "problem"].map((name) => [name, { state: true }])),
  };
  static override styles = [
    basics,
    css`
      :host { display: grid; grid-template-columns: minmax(0, 1fr); gap: 1em; }
      h2 { font-size: clamp(1.5em, 3.4cqi, 2.1em); text-wrap: balance; }
      .pair { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(100%, 23em), 1fr)); gap: 1em; }
      .words { column-gap: 2.5em; }
      .words > div { display: grid; align-content: start; gap: 0.6em; max-width: 46em; }
      ol { display: grid; gap: 0.35em; margin: 0; padding-inline-start: 1.3em; }
      li::marker { color: var(--accent); font-weight: 600; }
      .sliders { display: flex; flex-wrap: wrap; align-items: end; gap: 0.7em 2em; padding: 0.9em clamp(0.7em, 2cqi, 1.3em); }
      .slider { display: grid; flex: 1 1 14em; grid-template-columns: 1fr auto; gap: 0.1em 0.6em; font-size: 0.93em; }
      .slider b { color: var(--accent); font-variant-numeric: tabular-nums; }
      input { grid-column: 1 / -1; width: 100%; height: 1.8em; margin: 0; cursor: pointer; }
      .reading { min-height: 5.4em; padding: 0.8em 1.1em; border-left: 4px solid var(--accent); border-radius: 8px; background: var(--tint); }
      .reading .serif { margin-bottom: 0.25em; font-size: 1.2em; }
      .reading[aria-busy="true"] { border-color: var(--edge); transition: border-color 0s 0.2s; }
      .charts { min-height: 28em; }
    `,
  ];
  declare name: string;
  declare values: string | undefined;
  declare parts: string | undefined;
  declare positions: Values;
  declare reading: Reading | undefined;
  declare isBusy: boolean;
  declare problem: string | undefined;
  #shown: { title: string; lesson: Lesson; parts: readonly string[] } | undefined;
  #figures: ShownFigure[] = [];
  readonly #experiments = new Newest<Outcome>((outcome) => this.#finish(outcome));

  override willUpdate(changed: PropertyValues): void {
    if (!["name", "values", "parts"].some((name) => changed.has(name))) return;
    this.#experiments.drop();
    this.#figures = [];
    this.#shown = undefined;
    Object.assign(this, { reading: undefined, problem: undefined });
    try {
      const { name } = this;
      if (!isLessonName(name))
        throw new InputError(`There is no lesson "${name}". The lessons are ${listed(Object.keys(titles))}.`);
      const positions = startingValues(lessons[name], this.values);
      this.#shown = { title: titles[name], lesson: lessons[name], parts: partsIn(this.parts) };
      this.#move(positions);
    } catch (failure) {
      this.problem = messageOf(failure);
    }
  }

  #shows = (part: Part): boolean => this.#shown?.parts.includes(part) ?? false;

  #move(positions: Values): void {
    this.positions = positions;
    if (!this.#shown || !(["sliders", "reading", "charts"] as const).some(this.#shows)) return;
    this.isBusy = true;
    const { lesson } = this.#shown;
    this.#experiments.run(() => experiment(lesson, positions));
  }

  #finish({ value, problem }: Settled<Outcome>): void {
    this.#figures = value?.reading.figures.map(shownFigure) ?? [];
    Object.assign(this, { isBusy: false, reading: value?.reading, problem });
    for (const result of value?.results ?? []) announce(this, "holdfast-result", result);
  }

  #slider(key: string, { label, min, max, step, show = String }: Slider): TemplateResult {
    const value = this.positions[key] as number;
    const slide = ({ target }: Event): void =>
      this.#move({ ...this.positions, [key]: (target as HTMLInputElement).valueAsNumber });
    return html`<div class="slider">
      <label for=${key}>${label}</label><b aria-hidden="true">${show(value)}</b>
      <input id=${key} type="range" min=${min} max=${max} step=${step} .value=${String(value)}
        aria-valuetext=${show(value)} @input=${slide}>
    </div>`;
  }

  #sliders({ sliders }: Lesson): TemplateResult {
    return html`<div class="sliders card">
      ${Object.entries(sliders).map(([key, slider]) => this.#slider(key, slider))}
      <button @click=${() => this.#move({ ...this.positions, seed: this.positions.seed + 1 })}>Draw new data</button>
    </div>`;
  }

  override render(): unknown {
    const problem = this.problem ? html`<p class="problem" role="alert">${this.problem}</p>` : nothing;
    if (!this.#shown) return problem;
    const { title, lesson } = this.#shown;
    const part = (name: Part, content: TemplateResult) => (this.#shows(name) ? content : nothing);
    const words = html`<div class="pair words">
      ${part("text", html`<div>${lesson.setUp.map((paragraph) => html`<p>${paragraph}</p>`)}</div>`)}
      ${part("steps", html`<div><p class="eyebrow">Try this</p><ol>${lesson.steps.map((step) => html`<li>${step}</li>`)}</ol></div>`)}
    </div>`;
    const reading = html`<div class="reading" role="status" aria-busy=${this.isBusy}>
      <p class="serif">${this.reading?.headline ?? "Working it out…"}</p>
      <p>${this.reading?.detail}</p>
    </div>`;
    const charts = html`<div class="pair charts">
      ${this.#figures.map((figure) => html`<holdfast-figure .figure=${figure} command=${this.name}></holdfast-figure>`)}
    </div>`;
    // A slider that was reused for another lesson would clamp its new value to its old range.
    return keyed(
      lesson,
      html`${part("title", html`<h2 class="serif">${title}</h2>`)}
        ${this.#shows("text") || this.#shows("steps") ? words : nothing}
        ${part("sliders", this.#sliders(lesson))}
        ${this.problem ? problem : [part("reading", reading), part("charts", charts)]}
        ${part("question", html`<holdfast-question .question=${lesson.question}></holdfast-question>`)}`,
    );
  }
}

define("holdfast-lesson-body", LessonBody);
