import { css, html, LitElement, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import { counted } from "../../wasm/src/format.ts";
import type { Field } from "../../wasm/src/options.ts";
import { define, tell } from "../elements.ts";
import { basics } from "../styles.ts";
import { fieldsFor } from "../views/wording.ts";
import { needsOrientation } from "./orientation.ts";
import "./import.ts";
import type { Options } from "./opening.ts";
import { commands, type Import, type Session } from "./session.ts";

/** An audit's many options, under the title of the first analysis that takes each. */
function byStage(fields: Field[]): [string, Field[]][] {
  const owner = ({ key }: Field) => commands.find(({ name, options }) => name !== "audit" && key in options.shape);
  return commands
    .map((command): [string, Field[]] => [command.title, fields.filter((field) => owner(field) === command)])
    .filter(([, owned]) => owned.length > 0);
}

function sizeOf({ table, credit }: Import): string {
  if (!table?.samples.length || needsOrientation(table)) return table?.reading?.layout ?? "";
  const samples = counted(table.samples.length, "sample");
  const size =
    table.kind === "distances"
      ? `Distances between ${samples}`
      : `${samples} × ${counted(table.features.length, "feature")}`;
  return [size, credit ?? table.reading?.layout].filter(Boolean).join(" · ");
}

/** The data, the question, its options, and the button. Tells `choose` when other data are wanted. */
export class Setup extends LitElement {
  static override properties = {
    // The session changes in place, and its owner renders this again when it does.
    session: { attribute: false, hasChanged: () => true },
    shows: { attribute: false },
    choosing: { type: Boolean },
    previewing: { state: true },
    adjusting: { state: true },
  };
  static override styles = [
    basics,
    css`
      section { display: grid; grid-template-columns: minmax(0, 1fr); gap: 0.9em; padding: 0.8em clamp(0.8em, 2cqi, 1.3em); }
      section + section { border-top: 1px solid var(--line); }
      .name { flex: 1 1 16em; min-width: 0; }
      h2 { display: inline; margin-inline-end: 0.5em; font-size: 1.05em; }
      .question { flex: 0 1 auto; min-width: 0; }
      summary { color: var(--accent); font-size: 0.93em; }
      details holdfast-options { margin-top: 0.9em; }
      details h3 { margin-top: 1.4em; padding-top: 1em; border-top: 1px solid var(--line); }
      .run { min-width: 7em; }
    `,
  ];
  declare session: Session;
  declare shows: (control: string) => boolean;
  declare choosing: boolean;
  /** Undefined until the user opens or closes it. */
  declare previewing: boolean | undefined;
  declare adjusting: boolean | undefined;

  #data(source: Import): TemplateResult {
    const { session } = this;
    const { draft, data, outcome } = session;
    const isOpen = Boolean(draft) || (this.previewing ?? (outcome?.data !== data && !session.runsAtOnce));
    const reread = ({ detail }: CustomEvent<Import>): void => {
      this.previewing = true;
      void session.read(detail);
    };
    const toggle = (): void => {
      this.previewing = !isOpen;
    };
    return html`<section aria-label="Data">
      <div class="row">
        <div class="name"><h2>${source.file.name}</h2> <span class="quiet">${sizeOf(source)}</span></div>
        ${draft ? nothing : html`<button class="plain" aria-expanded=${isOpen} @click=${toggle}>Check the data</button>`}
        ${draft && data ? html`<button class="plain" @click=${() => session.change({ draft: undefined })}>Go back to ${data.file.name}</button>` : nothing}
        <button class="plain" aria-expanded=${Boolean(this.choosing)} @click=${() => tell(this, "choose")}>Other data</button>
      </div>
      ${isOpen ? html`<holdfast-import .source=${source} @reread=${reread}></holdfast-import>` : nothing}
    </section>`;
  }

  #options(): TemplateResult {
    const { session } = this;
    const fields = fieldsFor(session.command);
    const columns = session.data?.table.annotations.map(({ name }) => name) ?? [];
    const form = (
      some: Field[],
    ): TemplateResult => html`<holdfast-options .fields=${some} .values=${session.options} .columns=${columns}
      @option=${({ detail }: CustomEvent<Options>) => session.setOptions(detail)}></holdfast-options>`;
    const [basic, others] = [fields.filter((field) => field.basic), fields.filter((field) => !field.basic)];
    if (basic.length === 0 || others.length === 0) return form(fields);
    const groups =
      session.command === "audit"
        ? byStage(others).map(([title, some]) => html`<h3 class="eyebrow">${title}</h3>${form(some)}`)
        : form(others);
    return html`${form(basic)}<details><summary>More options</summary>${groups}</details>`;
  }

  #run(): void {
    this.previewing = undefined;
    this.adjusting = undefined;
    void this.session.run();
  }

  #question(): TemplateResult {
    const { session } = this;
    const changed = Object.keys(session.options).length;
    // A question that has just been chosen, or refused, may need an option such as a metadata column.
    const isUnanswered = session.command !== "audit" && session.outcome?.result.command !== session.command;
    const isOpen = this.shows("options") && (this.adjusting ?? (isUnanswered && !session.activity));
    const toggle = (): void => {
      this.adjusting = !isOpen;
    };
    const select = html`<select class="question" aria-label="Question"
      @change=${({ target }: Event) => session.ask((target as HTMLSelectElement).value)}>
      ${commands.map(({ name, title, question }) => html`<option value=${name} .selected=${live(name === session.command)}>${title}: ${question}</option>`)}
    </select>`;
    const optionsButton = html`<button class="plain" aria-expanded=${isOpen} @click=${toggle}>Options${changed > 0 ? ` (${changed} set)` : ""}</button>`;
    return html`<section aria-label="Analysis">
      <div class="row">
        ${this.shows("question") ? select : nothing} ${this.shows("options") ? optionsButton : nothing}
        <button class="run push ${session.isCurrent || session.activity ? "" : "primary"}" ?disabled=${!session.data || Boolean(session.draft)} @click=${this.#run}>Run</button>
      </div>
      ${isOpen ? this.#options() : nothing}
    </section>`;
  }

  override render(): unknown {
    const source = this.session.draft ?? this.session.data;
    const showsData = source && (this.shows("data") || this.session.draft);
    return html`<div class="card">${showsData ? this.#data(source) : nothing}${this.#question()}</div>`;
  }
}

define("holdfast-setup", Setup);
