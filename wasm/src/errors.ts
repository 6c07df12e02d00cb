/** The input or an option cannot be used. The message names the cause and the remedy. */
export class InputError extends Error {
  override readonly name = "InputError";
}
