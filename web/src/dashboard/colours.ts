/** Each stands out on both the light and the dark ground. */
const PALETTE = [
  "#5478f0",
  "#ee8a2b",
  "#22ab84",
  "#b268e0",
  "#e85d9b",
  "#27a9d1",
  "#bda412",
  "#a9795b",
  "#76ad35",
  "#e0604f",
];
export const NEUTRAL = "#8b93a3";

export function colourAt(index: number): string {
  return PALETTE[index % PALETTE.length] ?? NEUTRAL;
}

export type Colours = (type: string) => string;

/** Gives types their colours in the order that they are met, so that none changes as others come and go. */
export function typeColours(): Colours {
  const given = new Map([
    ["instance", NEUTRAL],
    ["player", colourAt(0)],
  ]);
  return (type) => {
    const colour = given.get(type) ?? colourAt(given.size - 1);
    given.set(type, colour);
    return colour;
  };
}
