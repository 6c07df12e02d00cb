import { announce, messageOf } from "../elements.ts";

/** Downloads a file when it is ready. The button is `aria-busy` until then, and announces any `holdfast-problem`. */
export async function download({ currentTarget }: Event, name: string, make: () => Promise<Blob>): Promise<void> {
  const button = currentTarget as Element;
  if (button.hasAttribute("aria-busy")) return;
  button.setAttribute("aria-busy", "true");
  try {
    const href = URL.createObjectURL(await make());
    Object.assign(document.createElement("a"), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  } catch (failure) {
    announce(button, "holdfast-problem", `${name} could not be made: ${messageOf(failure)}`);
  }
  button.removeAttribute("aria-busy");
}
