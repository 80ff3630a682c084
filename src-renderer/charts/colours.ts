const SERIES_COLOURS = 8;

export const seriesColour = (index: number): string => `var(--series-${index % SERIES_COLOURS})`;

/** What a CSS colour, tokens and all, comes to on this element: a canvas understands only the result. */
export function resolveColour(element: HTMLElement, colour: string): string {
  element.style.color = colour;
  return getComputedStyle(element).color;
}
