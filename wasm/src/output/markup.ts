/** HTML that is ready to write. Any other value in a template is text, and is escaped. */
export class Markup {
  readonly text: string;
  constructor(text: string) {
    this.text = text;
  }
}

type Content = Markup | string | number | false | undefined | Content[];

function written(content: Content): string {
  if (content instanceof Markup) return content.text;
  if (Array.isArray(content)) return content.map(written).join("");
  if (content === false || content === undefined) return "";
  return String(content).replace(/[&<>"']/g, (letter) => `&#${letter.charCodeAt(0)};`);
}

export const markup = (pieces: TemplateStringsArray, ...contents: Content[]): Markup =>
  new Markup(pieces.map((piece, i) => piece + written(contents[i])).join(""));
