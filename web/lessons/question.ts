import { css, html, LitElement, nothing, type TemplateResult } from "lit";
import { define } from "../elements.ts";
import { basics } from "../styles.ts";
import type { Answer, Question } from "./lesson.ts";

/** A multiple-choice question. A wrong answer explains itself, and the right one explains them all. */
export class QuestionCard extends LitElement {
  static override properties = { question: { attribute: false }, tried: { state: true } };
  static override styles = [
    basics,
    css`
      section { display: grid; gap: 0.6em; padding: 1.1em clamp(0.7em, 2cqi, 1.3em); }
      .serif { max-width: 50em; font-size: 1.2em; line-height: 1.35; }
      ul { display: grid; gap: 0.5em; margin-top: 0.3em; padding: 0; list-style: none; }
      button { width: 100%; padding: 0.55em 0.9em; text-align: start; }
      button.right { border-color: var(--accent); background: var(--tint); font-weight: 600; }
      button.wrong { border-color: var(--caution); background: var(--caution-tint); }
      li p { max-width: 56em; padding: 0.35em 0.95em 0.4em; font-size: 0.93em; }
    `,
  ];
  declare question: Question;
  declare tried: Answer[];

  constructor() {
    super();
    this.tried = [];
  }

  #answer(answer: Answer): TemplateResult {
    const { text, feedback, isRight } = answer;
    const wasTried = this.tried.includes(answer);
    const isSolved = this.question.answers.some((other) => other.isRight && this.tried.includes(other));
    const choose = (): void => {
      this.tried = [...this.tried, answer];
    };
    const explanation = html`<p><b>${isRight ? "Right." : "Not this one."}</b> ${feedback}</p>`;
    return html`<li>
      <button class=${wasTried ? (isRight ? "right" : "wrong") : nothing} @click=${choose}>${text}</button>
      <div aria-live=${isSolved && !wasTried ? "off" : "polite"}>${wasTried || isSolved ? explanation : nothing}</div>
    </li>`;
  }

  override render(): TemplateResult {
    return html`<section class="card">
      <p class="eyebrow">Check yourself</p>
      <p class="serif" id="question">${this.question.text}</p>
      <ul aria-labelledby="question">${this.question.answers.map((answer) => this.#answer(answer))}</ul>
    </section>`;
  }
}

define("holdfast-question", QuestionCard);
