import { css, html, LitElement, nothing, type TemplateResult } from "lit";
import { define, tell } from "../elements.ts";
import { basics } from "../styles.ts";

export const pastedFile = (text: string, noun: string): File => new File([text], `pasted-${noun}.txt`);

/** Buttons to choose or paste a file. Tells `pick` with the files. */
export class Picker extends LitElement {
  static override properties = { noun: {}, label: {}, main: { type: Boolean }, pasting: { state: true } };
  static override styles = [
    basics,
    css`
      :host([main]) .row { justify-content: center; }
      textarea { display: block; width: 100%; margin: 0.8em 0 0.6em; font: 0.85em/1.4 ui-monospace, monospace; white-space: pre; }
    `,
  ];
  declare noun: string;
  declare label: string;
  /** The page's main way in, which takes a table and its metadata together. */
  declare main: boolean;
  declare pasting: boolean;

  #chosen({ target }: Event): void {
    const input = target as HTMLInputElement;
    if (input.files?.length) tell(this, "pick", [...input.files]);
    // The same file may be chosen again after it has been mended.
    input.value = "";
  }

  async #togglePasting(): Promise<void> {
    this.pasting = !this.pasting;
    await this.updateComplete;
    this.renderRoot.querySelector("textarea")?.focus();
  }

  #pasted(): void {
    tell(this, "pick", [pastedFile(this.renderRoot.querySelector("textarea")?.value ?? "", this.noun)]);
    this.pasting = false;
  }

  override render(): TemplateResult {
    const pasteBox = html`
      <textarea rows="6" spellcheck="false" autocomplete="off" aria-label="Pasted ${this.noun}"
        placeholder="Copy the cells, with their headings, and paste them here."></textarea>
      <div class="row"><button @click=${this.#pasted}>Use this ${this.noun}</button></div>`;
    return html`
      <div class="row">
        <input type="file" name=${this.noun} hidden ?multiple=${this.main} @change=${this.#chosen} />
        <button class=${this.main ? "primary" : ""} @click=${() => this.renderRoot.querySelector("input")?.click()}>
          ${this.label}
        </button>
        <button class=${this.main ? "" : "plain"} aria-expanded=${Boolean(this.pasting)} aria-label="Paste ${this.noun}"
          @click=${this.#togglePasting}>Paste</button>
      </div>
      ${this.pasting ? pasteBox : nothing}`;
  }
}

define("holdfast-picker", Picker);
