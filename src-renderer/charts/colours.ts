const SERIES_COLOURS = 8;

export const seriesColour = (index: number): string => `var(--series-${index % SERIES_COLOURS})`;

/** From the low end of a scale at 0 to its high end at 1. */
export const scaleColour = (share: number): string =>
  `color-mix(in oklch increasing hue, var(--scale-low), var(--scale-high) ${Math.round(100 * share)}%)`;

/** What CSS colours, tokens and all, come to on this element: a canvas understands only the result. */
export function resolveColours(element: HTMLElement, colours: string[]): string[] {
  const resolved = [...new Set(colours)].map((colour): [string, string] => {
    element.style.color = colour;
    return [colour, getComputedStyle(element).color];
  });
  const byColour = Object.fromEntries(resolved);
  return colours.map((colour) => byColour[colour]);
}
