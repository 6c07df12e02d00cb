/** Defines an element, unless a second copy of the script already has. */
export function define(tag: string, element: CustomElementConstructor): void {
  if (!customElements.get(tag)) customElements.define(tag, element);
}

/** An event for the element's owner alone. */
export function tell(element: EventTarget, type: string, detail?: unknown): void {
  element.dispatchEvent(new CustomEvent(type, { detail }));
}

/** An event for every ancestor, across shadow roots. */
export function announce(element: EventTarget, type: string, detail?: unknown): void {
  element.dispatchEvent(new CustomEvent(type, { detail, bubbles: true, composed: true }));
}

/** Reports whenever an element comes within a screen's reach, or leaves it. */
export function watchNearness(element: Element, onChange: (isNear: boolean) => void): IntersectionObserver {
  const observer = new IntersectionObserver((entries) => onChange(entries.at(-1)?.isIntersecting ?? false), {
    rootMargin: "600px",
  });
  observer.observe(element);
  return observer;
}

export const messageOf = (failure: unknown): string => (failure instanceof Error ? failure.message : String(failure));
