export const AVATAR_COLOURS = 15;

/** The first letters of the first and last words. */
export function initials(name: string): string {
  const letters = name.normalize().match(/(?<![\p{L}\p{M}\p{N}'’])\p{L}/gu) ?? [];
  return [letters[0], letters.slice(1).at(-1)].join('').toLocaleUpperCase();
}

/** A place in the palette. It depends on the id alone, so a person keeps their colour everywhere. */
export function avatarColour(id: string): number {
  let hash = 0;
  for (let index = 0; index < id.length; index++) hash = (hash * 31 + id.charCodeAt(index)) >>> 0;
  return hash % AVATAR_COLOURS;
}
